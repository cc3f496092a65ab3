package dev.sluice.runtime.filter;

import dev.sluice.runtime.hash.Hashes;

/** Compares numbers with no branch, which unsorted data would mispredict. */
public final class SortableBits {
  private SortableBits() {}

  /** A long that orders as the double does in SQL. */
  public static long of(double value) {
    long bits = Hashes.bits(value);
    return bits ^ ((bits >> 63) >>> 1);
  }

  /** -1, 0 or 1 as {@code left} is below, at or above {@code right}. */
  public static int order(long left, long right) {
    return below(right, left) - below(left, right);
  }

  /** 1 if {@code left < right}, and else 0. */
  public static int below(long left, long right) {
    long difference = left - right;
    return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >>> 63);
  }

  /** The double that {@link #of} made a long from. */
  public static double toDouble(long sortable) {
    return Double.longBitsToDouble(sortable ^ ((sortable >> 63) >>> 1));
  }
}
