package dev.sluice.runtime.filter;

import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.type.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Compares values with one constant. */
final class ConstantComparison implements ValueCheck {
  private final Comparison comparison;
  private final @Nullable Vector constant;

  ConstantComparison(Comparison comparison) {
    this.comparison = comparison;
    this.constant = vectorOf(comparison);
  }

  @Override
  public int select(Vector flat, boolean wanted, int[] rows) {
    Comparison.Operator operator = wanted ? comparison.operator() : comparison.operator().negate();
    if (flat instanceof LongVector longs && constant instanceof LongVector bound) {
      return LongRange.of(operator, bound.values()[0]).select(longs, true, rows);
    }
    // Bit 0, 1 or 2 says whether a value below, at or above the constant passes.
    int passes =
        (operator.holds(-1) ? 1 : 0) | (operator.holds(0) ? 2 : 0) | (operator.holds(1) ? 4 : 0);
    if (flat instanceof DoubleVector doubles && constant instanceof DoubleVector bound) {
      return selectDoubles(doubles, passes, bound.values()[0], rows);
    } else if (flat instanceof BytesVector bytes && constant instanceof BytesVector bound) {
      return selectBytes(bytes, passes, bound.data(), bound.length(0), rows);
    }
    int found = 0;
    for (int row = 0; row < flat.size(); row++) {
      Object value = flat.get(row);
      rows[found] = row;
      found += value != null && operator.holds(Values.compare(value, comparison.value())) ? 1 : 0;
    }
    return found;
  }

  private static int selectDoubles(DoubleVector doubles, int passes, double bound, int[] rows) {
    double[] values = doubles.values();
    long key = SortableBits.of(bound);
    int found = 0;
    for (int row = 0; row < doubles.size(); row++) {
      rows[found] = row;
      found += (passes >> (SortableBits.order(SortableBits.of(values[row]), key) + 1)) & 1;
    }
    return found;
  }

  private static int selectBytes(
      BytesVector values, int passes, byte[] bound, int length, int[] rows) {
    byte[] data = values.data();
    int[] starts = values.starts();
    int[] ends = values.ends();
    boolean equality = (passes & 1) == passes >> 2;
    int found = 0;
    for (int row = 0; row < values.size(); row++) {
      int order =
          equality && ends[row] - starts[row] != length
              ? 1
              : Arrays.compareUnsigned(data, starts[row], ends[row], bound, 0, length);
      rows[found] = row;
      found += (passes >> (Integer.signum(order) + 1)) & 1;
    }
    return found;
  }

  /** The constant as vectors hold it, or null if it is too large for them. */
  static @Nullable Vector vectorOf(Comparison comparison) {
    try {
      return ConstantVector.of(comparison.column().type(), comparison.value(), 1).value();
    } catch (ArithmeticException e) {
      return null;
    }
  }
}
