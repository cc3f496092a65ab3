package dev.sluice.runtime.expression;

import dev.sluice.spi.type.Type;

/**
 * Writes integers and decimals as ASCII, with no object in between. Used by one thread at a time.
 */
public final class NumberText {
  /** Room for a sign, a zero, a point and the greatest scale. */
  private final byte[] bytes = new byte[Type.MAX_DECIMAL_PRECISION + 3];

  /** The array whose end holds the latest number. */
  public byte[] bytes() {
    return bytes;
  }

  /** Writes digits with a point before the last {@code scale} of them, and returns their start. */
  public int write(long unscaled, int scale) {
    int at = bytes.length;
    // Negative, because the least long has no positive twin.
    long rest = unscaled > 0 ? -unscaled : unscaled;
    for (int digits = 0; rest != 0 || digits <= scale; digits++) {
      if (digits == scale && scale > 0) {
        bytes[--at] = '.';
      }
      long higher = rest / 10;
      bytes[--at] = (byte) ('0' + higher * 10 - rest);
      rest = higher;
    }
    if (unscaled < 0) {
      bytes[--at] = '-';
    }
    return at;
  }
}
