package dev.sluice.hive.format.text;

import dev.sluice.hive.format.read.Buffers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks for bytes eight at a time. Arrays need {@link Buffers#PADDING} past the searched range. */
final class ByteSearch {
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final long LOW_BITS = ~HIGH_BITS;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private ByteSearch() {}

  static long word(byte[] data, int at) {
    return (long) WORDS.get(data, at);
  }

  /** A word of one byte eight times. */
  static long pattern(int value) {
    return (value & 0xFFL) * 0x0101010101010101L;
  }

  /** The high bit of each byte of a word that equals a pattern's. */
  static long matches(long word, long pattern) {
    long difference = word ^ pattern;
    return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
  }

  /** The index in its word of the first of some matches. */
  static int first(long matches) {
    return Long.numberOfTrailingZeros(matches) >>> 3;
  }

  /** Whether no byte of {@code data[from..to)}, or of the few that follow, has its high bit set. */
  static boolean isAscii(byte[] data, int from, int to) {
    long bits = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      bits |= word(data, at);
    }
    return (bits & HIGH_BITS) == 0;
  }

  /**
   * Where the first byte of any of three patterns lies in {@code data[from..to)}, or {@code to}.
   */
  static int find(byte[] data, int from, int to, long one, long other, long third) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = word(data, at);
      long found = matches(word, one) | matches(word, other) | matches(word, third);
      if (found != 0) {
        return Math.min(to, at + first(found));
      }
    }
    return to;
  }

  /** Where the first byte of either pattern lies in {@code data[from..to)}, or {@code to}. */
  static int find(byte[] data, int from, int to, long one, long other) {
    return find(data, from, to, one, other, other);
  }
}
