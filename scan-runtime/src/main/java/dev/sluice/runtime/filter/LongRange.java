package dev.sluice.runtime.filter;

import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Comparison;

/** The longs from {@code low} to {@code high}, or all others if it is not {@code inside}. */
record LongRange(long low, long high, boolean inside) implements ValueCheck {
  private static final LongRange NONE = new LongRange(Long.MIN_VALUE, Long.MAX_VALUE, false);

  /** The longs that compare so with a bound. */
  static LongRange of(Comparison.Operator operator, long bound) {
    return switch (operator) {
      case EQUAL -> new LongRange(bound, bound, true);
      case NOT_EQUAL -> new LongRange(bound, bound, false);
      case LESS_OR_EQUAL -> new LongRange(Long.MIN_VALUE, bound, true);
      case GREATER_OR_EQUAL -> new LongRange(bound, Long.MAX_VALUE, true);
      case LESS -> bound == Long.MIN_VALUE ? NONE : new LongRange(Long.MIN_VALUE, bound - 1, true);
      case GREATER ->
          bound == Long.MAX_VALUE ? NONE : new LongRange(bound + 1, Long.MAX_VALUE, true);
    };
  }

  /** The longs in both ranges, neither of which may come from {@code <>}. */
  LongRange and(LongRange other) {
    long from = Math.max(low, other.low);
    long to = Math.min(high, other.high);
    return inside && other.inside && from <= to ? new LongRange(from, to, true) : NONE;
  }

  @Override
  public int select(Vector flat, boolean wanted, int[] rows) {
    int picksInside = inside == wanted ? 1 : 0;
    // The sign test needs a span that fits 63 bits. If this one does not, the rest of the circle
    // does.
    return high - low >= 0
        ? selectSpan((LongVector) flat, low, high - low, picksInside, rows)
        : selectSpan((LongVector) flat, high + 1, low - high - 2, picksInside ^ 1, rows);
  }

  private static int selectSpan(LongVector longs, long low, long span, int inside, int[] rows) {
    long[] values = longs.values();
    int count = longs.size();
    int found = 0;
    for (int row = 0; row < count; row++) {
      long offset = values[row] - low;
      rows[found] = row;
      found += (int) ((offset | (span - offset)) >>> 63) ^ inside;
    }
    return found;
  }
}
