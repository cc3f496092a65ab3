package dev.sluice.runtime.hash;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Hash functions whose high bits are well mixed. Nothing stores their results. */
public final class Hashes {
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Hashes() {}

  /** Folds one more word into a hash. */
  public static long mix(long hash, long word) {
    long mixed = (hash ^ word) * GOLDEN;
    return (mixed ^ (mixed >>> 32)) * GOLDEN;
  }

  /** The hash of {@code bytes[from..to)}. */
  public static long of(byte[] bytes, int from, int to) {
    long hash = (to - from) * GOLDEN;
    int at = from;
    for (; to - at > Long.BYTES; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ (long) WORDS.get(bytes, at)) * GOLDEN, 29);
    }
    return mix(hash, word(bytes, at, to - at));
  }

  /** Up to eight bytes as a little-endian word, padded with zeros. */
  public static long word(byte[] bytes, int from, int length) {
    if (bytes.length - from >= Long.BYTES) {
      long word = (long) WORDS.get(bytes, from);
      return length >= Long.BYTES ? word : word & ((1L << (8 * length)) - 1);
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (bytes[from + i] & 0xFFL) << (8 * i);
    }
    return word;
  }

  /** The bits of a double, the same for values that compare as equal. */
  public static long bits(double value) {
    return Double.doubleToLongBits(value + 0.0);
  }
}
