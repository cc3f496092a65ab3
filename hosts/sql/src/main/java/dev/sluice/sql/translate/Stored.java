package dev.sluice.sql.translate;

import static java.util.Objects.requireNonNull;

import dev.sluice.runtime.expression.VectorFunction;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import dev.sluice.sql.logical.CommonType;
import dev.sluice.sql.logical.Op;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import java.util.List;
import java.util.Optional;

/**
 * Converts a value for the column that will store it, and names both if it does not fit. The
 * arguments are the value and its TRY_CAST.
 */
record Stored(Column target) implements VectorFunction {
  /** A term in a column's type. A string keeps its length, for the writer to check. */
  static Term as(Column target, Term value) {
    Type from = value.type();
    Type to = target.type();
    boolean flag =
        (from.isInteger() && to.equals(Type.BOOLEAN))
            || (from.equals(Type.BOOLEAN) && to.isInteger());
    if (!from.isString() && !flag && CommonType.of(from, to).isEmpty()) {
      throw SluiceException.userError(
          "A value of type "
              + from
              + " does not fit column "
              + target.name()
              + " "
              + to
              + ". Convert it with CAST or a function.");
    }
    Term converted = Terms.convert(value, to);
    boolean widens = !from.isString() && CommonType.of(from, to).equals(Optional.of(to));
    if (converted.equals(value) || !converted.is(Op.CAST) || widens || to.isNested()) {
      return converted;
    }
    return new Term.Apply(
        new Stored(target), List.of(value, new Term.Call(Op.TRY_CAST, List.of(value), to)), to);
  }

  @Override
  public String name() {
    return "store_" + target.name();
  }

  @Override
  public Vector apply(List<Vector> arguments, int rows, Type type) {
    Vector given = arguments.get(0);
    Vector converted = arguments.get(1);
    for (int row = 0; row < rows; row++) {
      if (converted.isNull(row) && !given.isNull(row)) {
        throw SluiceException.userError(
            "The value "
                + ValueText.literal(given.type(), requireNonNull(given.get(row)))
                + " does not fit column "
                + target.name()
                + " "
                + type
                + (given.type().isString()
                    ? ": it is not a value of that type. Correct it."
                    : ": it is out of range. Change the value or use a wider type."));
      }
    }
    return converted;
  }
}
