package dev.sluice.sql.function;

import dev.sluice.runtime.expression.VectorFunction;
import dev.sluice.runtime.filter.NullFlags;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.time.DateTimeException;
import java.util.List;
import java.util.function.Supplier;

/**
 * A function that works a row at a time.
 *
 * @param strict whether a NULL argument gives NULL, without a call of the body
 * @param bodies makes a body for each batch, so that it may keep buffers
 */
record RowFunction(String name, boolean strict, Supplier<Body> bodies) implements VectorFunction {
  /** Appends the result for one row. */
  interface Body {
    void append(Row row, VectorBuilder out);
  }

  @Override
  public Vector apply(List<Vector> arguments, int rows, Type type) {
    Row row = new Row(arguments, type);
    VectorBuilder out = VectorBuilder.of(type, rows);
    Body body = bodies.get();
    boolean[] nulls = strict ? NullFlags.ofAny(arguments) : null;
    try {
      for (; row.index < rows; row.index++) {
        if (nulls != null && nulls[row.index]) {
          out.appendNull();
        } else {
          body.append(row, out);
        }
      }
    } catch (ArithmeticException | DateTimeException e) {
      throw outOfRange(name, type, e);
    }
    return out.build();
  }

  static SluiceException outOfRange(String function, Type type, RuntimeException cause) {
    return new SluiceException(
        SluiceException.Kind.USER_ERROR,
        "The result of "
            + function
            + " is out of range for "
            + type
            + ". Use smaller arguments or a wider type.",
        cause);
  }
}
