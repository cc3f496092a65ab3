package dev.sluice.sql.bridge;

import dev.sluice.runtime.expression.VectorFunction;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.List;

/** A scalar function that Calcite's code computes. */
public final class BridgedFunction implements VectorFunction {
  private final CalciteProgram program;
  private final boolean deterministic;

  /** Wraps a program that turns each row of arguments into a row of one value. */
  public BridgedFunction(CalciteProgram program, boolean deterministic) {
    this.program = program;
    this.deterministic = deterministic;
  }

  @Override
  public String name() {
    return program.name();
  }

  @Override
  public boolean isDeterministic() {
    return deterministic;
  }

  /** One call at a time, since generated code keeps work buffers in static fields. */
  @Override
  public synchronized Vector apply(List<Vector> arguments, int rows, Type type) {
    return program.run(List.of(List.of(new LoadedBatch(rows, arguments))), () -> {}).column(0);
  }
}
