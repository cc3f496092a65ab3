package dev.sluice.olap.encoding;

/**
 * A run of longs, stored as their least value and each one's distance from it in a fixed number of
 * bits. Any one of them can be read without the others. An instance is reused for run after run.
 */
public final class PackedLongs {
  /** The bits that a word holds after a shift to any bit of its first byte. */
  private static final int WORD_BITS = 56;

  private byte[] data = {};
  private int offset;
  private long base;
  private int width;
  private long mask;

  /** Writes {@code values[from..to)}. The reader must know their number. */
  public static void write(Encoder out, long[] values, int from, int to) {
    long min = from < to ? values[from] : 0;
    long max = min;
    for (int i = from; i < to; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    int needed = Long.SIZE - Long.numberOfLeadingZeros(max - min);
    int width = needed > WORD_BITS ? Long.SIZE : needed;
    out.writeSigned(min).writeByte(width);
    int length = (int) byteLength(to - from, width);
    out.reserve(length + Long.BYTES);
    byte[] bytes = out.array();
    int at = out.size();
    long word = 0;
    int filled = 0;
    for (int i = from; width > 0 && i < to; i++) {
      long distance = values[i] - min;
      word |= distance << filled;
      filled += width;
      if (filled >= Long.SIZE) {
        Encoder.LONG.set(bytes, at, word);
        at += Long.BYTES;
        filled -= Long.SIZE;
        word = filled == 0 ? 0 : distance >>> (width - filled);
      }
    }
    Encoder.LONG.set(bytes, at, word);
    out.advance(length);
  }

  /** Moves to the run of {@code count} values that a decoder has next. */
  public PackedLongs open(Decoder in, int count) {
    base = in.readSigned();
    width = in.readByte();
    Decoder.check(width <= WORD_BITS || width == Long.SIZE, "a bit width is out of range");
    Decoder.check((long) count * width <= Integer.MAX_VALUE, "a run is too long");
    mask = width == Long.SIZE ? -1 : (1L << width) - 1;
    data = in.array();
    offset = in.skip(byteLength(count, width));
    return this;
  }

  /** Whether every value is 0. */
  public boolean isZero() {
    return base == 0 && width == 0;
  }

  public long get(int index) {
    return base + (word(data, offset, index * width) & mask);
  }

  /**
   * The first of the ascending values {@code from..to} that is at least one, or else {@code to}.
   */
  public int firstAtLeast(int from, int to, long least) {
    // The range halves whichever way a step goes, so the JIT needs no branch to mispredict.
    int low = from;
    int count = to - from;
    for (; count > 1; count -= count >>> 1) {
      int middle = low + (count >>> 1);
      low = get(middle - 1) < least ? middle : low;
    }
    return count == 1 && get(low) < least ? low + 1 : low;
  }

  /** Puts the values {@code from..to} into {@code out}, from {@code at} on. */
  public void read(int from, int to, long[] out, int at) {
    // The JIT keeps locals in registers, but reloads fields after every array store.
    byte[] data = this.data;
    int offset = this.offset;
    long base = this.base;
    long mask = this.mask;
    int width = this.width;
    int end = at + to - from;
    int bit = from * width;
    int i = at;
    if (width <= WORD_BITS / 4) {
      for (; i < end - 3; i += 4, bit += 4 * width) {
        long word = word(data, offset, bit);
        out[i] = base + (word & mask);
        word >>>= width;
        out[i + 1] = base + (word & mask);
        word >>>= width;
        out[i + 2] = base + (word & mask);
        out[i + 3] = base + ((word >>> width) & mask);
      }
    } else if (width <= WORD_BITS / 3) {
      for (; i < end - 2; i += 3, bit += 3 * width) {
        long word = word(data, offset, bit);
        out[i] = base + (word & mask);
        word >>>= width;
        out[i + 1] = base + (word & mask);
        out[i + 2] = base + ((word >>> width) & mask);
      }
    } else if (width <= WORD_BITS / 2) {
      for (; i < end - 1; i += 2, bit += 2 * width) {
        long word = word(data, offset, bit);
        out[i] = base + (word & mask);
        out[i + 1] = base + ((word >>> width) & mask);
      }
    }
    for (; i < end; i++, bit += width) {
      out[i] = base + (word(data, offset, bit) & mask);
    }
  }

  /** Puts the values at {@code rows[from..to)}, each less {@code firstRow}, into {@code out}. */
  public void gather(int[] rows, int from, int to, int firstRow, long[] out, int at) {
    byte[] data = this.data;
    int offset = this.offset;
    long base = this.base;
    long mask = this.mask;
    int width = this.width;
    for (int i = from; i < to; i++) {
      out[at + i - from] = base + (word(data, offset, (rows[i] - firstRow) * width) & mask);
    }
  }

  private static long word(byte[] data, int offset, int bit) {
    return (long) Encoder.LONG.get(data, offset + (bit >>> 3)) >>> (bit & 7);
  }

  private static long byteLength(int count, int width) {
    return ((long) count * width + 7) >>> 3;
  }
}
