package dev.sluice.runtime.expression;

import dev.sluice.spi.type.Type;

/** Writes integers and decimals as ASCII, with no object in between. */
public final class NumberText {
  /** Room for a sign, a zero, a point and the greatest scale. */
  public static final int MAX_BYTES = Type.MAX_DECIMAL_PRECISION + 3;

  private NumberText() {}

  /** Writes digits with a point before the last {@code scale} of them, and returns their end. */
  public static int write(long unscaled, int scale, byte[] into, int start) {
    into[start] = '-';
    int first = unscaled < 0 ? start + 1 : start;
    // Negative, because the least long has no positive twin.
    long rest = -Math.abs(unscaled);
    int point = first + Math.max(1, digits(rest) - scale);
    if (scale > 0) {
      into[point] = '.';
      rest = fill(rest, into, point + 1, point + 1 + scale);
    }
    fill(rest, into, first, point);
    return scale > 0 ? point + 1 + scale : point;
  }

  private static int digits(long negative) {
    // 1233 / 4096 is just under the logarithm of 2, so this is right or one too few.
    int guess = ((Long.SIZE - Long.numberOfLeadingZeros(-negative)) * 1233) >>> 12;
    long power = Decimals.power(guess);
    return power == 0 ? guess : guess + (int) ((negative + power - 1) >>> 63);
  }

  /** Fills a range with the last digits of a number, and returns the others. */
  private static long fill(long negative, byte[] into, int from, int to) {
    long rest = negative;
    int at = to;
    for (; at - from >= 2; at -= 2) {
      long higher = rest / 100;
      int pair = (int) (higher * 100 - rest);
      into[at - 2] = (byte) ('0' + pair / 10);
      into[at - 1] = (byte) ('0' + pair % 10);
      rest = higher;
    }
    if (at > from) {
      into[from] = (byte) ('0' - rest % 10);
      rest /= 10;
    }
    return rest;
  }
}
