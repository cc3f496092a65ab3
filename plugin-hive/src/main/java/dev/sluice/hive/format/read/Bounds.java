package dev.sluice.hive.format.read;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.ValueRange;
import dev.sluice.spi.type.Values;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The least and greatest of some values in the table's type, where both can be trusted. */
public record Bounds(@Nullable Object min, @Nullable Object max) {
  public static final Bounds UNKNOWN = new Bounds(null, null);

  /** The bounds in a vector of two rows, which a conversion makes from a file's statistics. */
  public static Bounds of(Supplier<Vector> conversion) {
    Vector converted;
    try {
      converted = conversion.get();
    } catch (BadFile | ArithmeticException | NumberFormatException e) {
      // A bound need not be a value, so it need not fit the table's type.
      return UNKNOWN;
    }
    Object min = requireNonNull(converted.get(0));
    Object max = requireNonNull(converted.get(1));
    return isSound(min) && isSound(max) && Values.compare(min, max) <= 0
        ? new Bounds(min, max)
        : UNKNOWN;
  }

  /**
   * The range of the values. Writers leave NaN out of their bounds, and it is the greatest value.
   */
  public ValueRange range(boolean mayHaveNan, boolean mayHaveNull, boolean mayHaveValue) {
    return new ValueRange(
        min, max instanceof Double && mayHaveNan ? null : max, mayHaveNull, mayHaveValue);
  }

  /**
   * NaN bounds nothing, and a string that was cut inside a character changes when it is decoded.
   */
  private static boolean isSound(Object bound) {
    return !(bound instanceof Double number && number.isNaN())
        && !(bound instanceof String text && text.indexOf('\uFFFD') >= 0);
  }
}
