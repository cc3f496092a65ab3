package dev.sluice.sql.operator;

import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Type;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;

/** Rows that the statement itself holds. */
public final class ValuesOperator extends Operator {
  private final List<LoadedBatch> batches;

  public ValuesOperator(Execution execution, List<Type> types, List<LoadedBatch> batches) {
    super(execution, types, List.of());
    this.batches = batches;
  }

  @Override
  protected String name() {
    long rows = batches.stream().mapToLong(LoadedBatch::rowCount).sum();
    return "Values, " + rows + (rows == 1 ? " row" : " rows");
  }

  @Override
  protected Pipeline open() {
    Queue<LoadedBatch> left = new ArrayDeque<>(batches);
    return Pipeline.pulling(execution, () -> Optional.ofNullable(left.poll()));
  }
}
