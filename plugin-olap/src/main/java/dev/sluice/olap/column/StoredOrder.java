package dev.sluice.olap.column;

import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import java.util.Arrays;

/** The order of stored values: NULL first, then longs as signed and bytes as unsigned. */
public final class StoredOrder {
  private static final int NEAR_ROWS = 2;

  private StoredOrder() {}

  /** Compares rows of two flat vectors. */
  public static int compare(Vector left, int leftRow, Vector right, int rightRow) {
    if (left instanceof LongVector a) {
      LongVector b = (LongVector) right;
      return a.isNull(leftRow) || b.isNull(rightRow)
          ? compareNulls(a.isNull(leftRow), b.isNull(rightRow))
          : Long.compare(a.values()[leftRow], b.values()[rightRow]);
    }
    BytesVector a = (BytesVector) left;
    BytesVector b = (BytesVector) right;
    return a.isNull(leftRow) || b.isNull(rightRow)
        ? compareNulls(a.isNull(leftRow), b.isNull(rightRow))
        : Arrays.compareUnsigned(
            a.data(),
            a.starts()[leftRow],
            a.ends()[leftRow],
            b.data(),
            b.starts()[rightRow],
            b.ends()[rightRow]);
  }

  /** Compares rows of several flat vectors, the first of which matters most. */
  public static int compare(Vector[] left, int leftRow, Vector[] right, int rightRow) {
    for (int i = 0; i < left.length; i++) {
      int order = compare(left[i], leftRow, right[i], rightRow);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  /**
   * The first of the ascending rows {@code from..to} that is past a probe, or else {@code to}.
   *
   * @param orEqual whether a row that equals the probe counts as past it
   */
  public static int firstPast(
      Vector sorted, int from, int to, Vector probe, int probeRow, boolean orEqual) {
    int least = orEqual ? 0 : 1;
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(sorted, middle, probe, probeRow) >= least) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** The same as {@link #firstPast}, and quicker if the answer is among the first few rows. */
  public static int firstPastNear(
      Vector sorted, int from, int to, Vector probe, int probeRow, boolean orEqual) {
    int near = Math.min(to, from + NEAR_ROWS);
    int found = from;
    while (found < near && compare(sorted, found, probe, probeRow) < (orEqual ? 0 : 1)) {
      found++;
    }
    return found < near ? found : firstPast(sorted, near, to, probe, probeRow, orEqual);
  }

  static int compareNulls(boolean leftIsNull, boolean rightIsNull) {
    return Boolean.compare(rightIsNull, leftIsNull);
  }
}
