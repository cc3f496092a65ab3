package dev.sluice.spi.predicate;

import org.jspecify.annotations.Nullable;

/**
 * What is known of a column's values in some rows. The bounds are inclusive and need not be tight;
 * a null bound is unknown. NaN is the greatest value, so leave the maximum out if one may lurk.
 * Bounds are values as in a {@link Predicate}.
 *
 * @param mayHaveNull false only if no row is NULL
 * @param mayHaveValue false only if every row is NULL
 * @since 14.0
 */
public record ValueRange(
    @Nullable Object min, @Nullable Object max, boolean mayHaveNull, boolean mayHaveValue) {
  /** Nothing is known. */
  public static final ValueRange UNKNOWN = new ValueRange(null, null, true, true);

  // Not compact: javac 17 would drop the annotations, which null checkers of callers read.
  public ValueRange(
      @Nullable Object min, @Nullable Object max, boolean mayHaveNull, boolean mayHaveValue) {
    this.min = min == null ? null : Literals.widen(min);
    this.max = max == null ? null : Literals.widen(max);
    this.mayHaveNull = mayHaveNull;
    this.mayHaveValue = mayHaveValue;
  }

  /** Every row has this value, or is NULL if it is null. */
  public static ValueRange exactly(@Nullable Object value) {
    return new ValueRange(value, value, value == null, value != null);
  }
}
