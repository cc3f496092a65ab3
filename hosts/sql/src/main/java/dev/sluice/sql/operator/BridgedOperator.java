package dev.sluice.sql.operator;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.sql.bridge.CalciteProgram;
import java.util.List;
import java.util.stream.IntStream;

/** Reads all of its inputs, and hands them to one of Calcite's operators. */
public final class BridgedOperator extends Operator {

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
    HeldRows held = new HeldRows(this, program);
    LoadedBatch result = held.run(sources.stream().map(held::drain).toList());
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
