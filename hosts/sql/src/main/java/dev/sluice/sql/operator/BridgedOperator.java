package dev.sluice.sql.operator;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.sql.bridge.CalciteProgram;
import java.util.List;
import java.util.stream.IntStream;

/** Reads all of its inputs, and hands them to one of Calcite's operators. */
public final class BridgedOperator extends Operator {

  /** A boxed value with its reference, and its share of the row's array. */
  private static final long BYTES_PER_VALUE = 40;

  private final List<Operator> sources;
  private final CalciteProgram program;

  public BridgedOperator(Execution execution, List<Operator> inputs, CalciteProgram program) {
    super(execution, program.types(), inputs);

    this.sources = inputs;
    this.program = program;
  }

  @Override
  protected String name() {
    return "Calcite " + program.name();
  }

  @Override
  protected Pipeline open() {
    HeldRows held = new HeldRows(this, program.name());
    List<List<LoadedBatch>> inputs = sources.stream().map(held::drain).toList();
    inputs.stream()
        .flatMap(List::stream)
        .forEach(
            batch ->
                held.add(
                    batch.retainedBytes()
                        + BYTES_PER_VALUE * batch.rowCount() * (batch.columns().size() + 1L)));
    LoadedBatch result = program.run(inputs, execution::checkCancelled);
    return Pipeline.slicing(
        execution,
        result.rowCount(),
        (from, count) -> {
          int[] rows = IntStream.range((int) from, (int) from + count).toArray();
          return Rows.of(
              new LoadedBatch(
                  count,
                  result.columns().stream().map(column -> column.gather(rows, count)).toList()));
        });
  }
}
