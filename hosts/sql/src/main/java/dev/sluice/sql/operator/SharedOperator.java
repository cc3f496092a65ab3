package dev.sluice.sql.operator;

import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.data.LoadedBatch;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One of several copies of an input, which all give the rows that the first of them has read. */
public final class SharedOperator extends Operator {
  /** What the copies have in common. The rows are held until the statement ends. */
  public static final class Kept {
    private @Nullable List<LoadedBatch> batches;
  }

  private final Operator input;
  private final Kept kept;

  public SharedOperator(Execution execution, Operator input, Kept kept) {
    super(execution, input.types(), List.of(input));
    this.input = input;
    this.kept = kept;
  }

  @Override
  protected String name() {
    return "Read once";
  }

  @Override
  protected List<String> columnNames() {
    return input.columnNames();
  }

  @Override
  protected Pipeline open() {
    if (kept.batches == null) {
      kept.batches =
          new HeldRows(execution.memory("the rows that several aggregates share")).drain(input);
    }
    Queue<LoadedBatch> left = new ArrayDeque<>(kept.batches);
    return Pipeline.pulling(execution, () -> Optional.ofNullable(left.poll()));
  }
}
