package dev.sluice.runtime.expression;

import dev.sluice.runtime.filter.NullFlags;
import dev.sluice.runtime.filter.Selections;
import dev.sluice.runtime.filter.SortableBits;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.type.Values;
import java.util.Arrays;

/** Compares two vectors row by row. It serves one lane. */
final class PairFilter {
  /** Bit 0, 1 or 2 says whether a left value below, at or above the right one passes. */
  private final int passes;

  private int[] rows = {};

  PairFilter(Comparison.Operator operator) {
    passes =
        (operator.holds(-1) ? 1 : 0) | (operator.holds(0) ? 2 : 0) | (operator.holds(1) ? 4 : 0);
  }

  /** The rows that pass, valid until the next call. */
  Selection select(Vector leftValues, Vector rightValues) {
    Vector left = leftValues.flatten();
    Vector right = rightValues.flatten();
    rows = rows.length < left.size() ? new int[left.size()] : rows;
    int found = compare(left, right);
    return Selection.of(
        rows,
        NullFlags.drop(NullFlags.of(right), rows, NullFlags.drop(NullFlags.of(left), rows, found)));
  }

  /** The rows that pass or are NULL on both sides, or all others if those are not wanted. */
  Selection selectNullSafe(Vector left, Vector right, boolean wanted) {
    Selection passed = select(left, right);
    boolean[] same = new boolean[left.size()];
    for (int row = 0; row < same.length; row++) {
      same[row] = left.isNull(row) && right.isNull(row);
    }
    for (int i = 0; i < passed.size(); i++) {
      same[passed.row(i)] = true;
    }
    return Selections.flagged(same, wanted, same.length);
  }

  private int compare(Vector left, Vector right) {
    if (left instanceof DoubleVector a && right instanceof DoubleVector b) {
      return compareDoubles(a.values(), b.values(), a.size());
    } else if (left instanceof BytesVector a && right instanceof BytesVector b) {
      return compareBytes(a, b);
    } else if (left instanceof LongVector a && right instanceof LongVector b) {
      int scale = Math.max(a.type().scale(), b.type().scale());
      long[] first = Decimals.raise(a, scale);
      long[] second = Decimals.raise(b, scale);
      if (first != null && second != null) {
        return compareLongs(first, second, a.size());
      }
    }
    boolean numbers = Decimals.isExact(left.type());
    int found = 0;
    for (int row = 0; row < left.size(); row++) {
      Object a = numbers ? Decimals.get(left, row) : left.get(row);
      Object b = numbers ? Decimals.get(right, row) : right.get(row);
      rows[found] = row;
      found += a == null || b == null ? 0 : verdict(Integer.signum(Values.compare(a, b)));
    }
    return found;
  }

  private int compareLongs(long[] left, long[] right, int count) {
    int found = 0;
    for (int row = 0; row < count; row++) {
      rows[found] = row;
      found += verdict(SortableBits.order(left[row], right[row]));
    }
    return found;
  }

  private int compareDoubles(double[] left, double[] right, int count) {
    int found = 0;
    for (int row = 0; row < count; row++) {
      rows[found] = row;
      found += verdict(SortableBits.order(SortableBits.of(left[row]), SortableBits.of(right[row])));
    }
    return found;
  }

  private int compareBytes(BytesVector a, BytesVector b) {
    int found = 0;
    for (int row = 0; row < a.size(); row++) {
      int order =
          Arrays.compareUnsigned(
              a.data(), a.starts()[row], a.ends()[row], b.data(), b.starts()[row], b.ends()[row]);
      rows[found] = row;
      found += verdict(Integer.signum(order));
    }
    return found;
  }

  private int verdict(int order) {
    return (passes >> (order + 1)) & 1;
  }
}
