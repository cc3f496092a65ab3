package dev.sluice.runtime.expression;

import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.List;

/** A function of vectors that a host plugs into expressions. Many threads may call it at once. */
public interface VectorFunction {
  /** What plans call it. */
  String name();

  /** Whether equal arguments give equal results, so that one call may serve many rows. */
  default boolean isDeterministic() {
    return true;
  }

  /** Computes {@code rows} values of a type from arguments that have as many, in any encoding. */
  Vector apply(List<Vector> arguments, int rows, Type type);
}
