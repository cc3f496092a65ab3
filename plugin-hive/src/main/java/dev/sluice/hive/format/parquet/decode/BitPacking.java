package dev.sluice.hive.format.parquet.decode;

import static dev.sluice.hive.format.parquet.decode.PageBytes.longAt;

/** Unpacks integers that lie end to end, least significant bit first. */
final class BitPacking {
  private BitPacking() {}

  /** The value of up to 32 bits at an index. */
  static int get(byte[] data, int start, int width, long index) {
    long bit = index * width;
    return (int) ((longAt(data, start + (int) (bit >>> 3)) >>> (bit & 7)) & ((1L << width) - 1));
  }

  /**
   * Unpacks the values at {@code shift + rows[i]}, from the pick {@code first} on, for as long as
   * the row is below {@code endRow}. Returns the next pick.
   */
  static int pick(
      byte[] data,
      int start,
      int width,
      int shift,
      Picks picks,
      int first,
      int endRow,
      int[] out,
      int offset) {
    int[] rows = picks.rows();
    int next = first;
    for (int last = picks.to(); next < last && rows[next] < endRow; next++) {
      out[offset + next - first] = get(data, start, width, shift + rows[next]);
    }
    return next;
  }

  /** The value of up to 64 bits at an index. */
  static long getLong(byte[] data, int start, int width, long index) {
    long bit = index * width;
    int at = start + (int) (bit >>> 3);
    int shift = (int) bit & 7;
    long value = longAt(data, at) >>> shift;
    if (width + shift > Long.SIZE) {
      value |= (long) data[at + 8] << -shift;
    }
    return width == Long.SIZE ? value : value & ((1L << width) - 1);
  }

  /** Unpacks {@code count} values of up to 32 bits, from the index {@code first} on. */
  static void unpack(
      byte[] data, int start, int width, long first, int[] out, int offset, int count) {
    int done = 0;
    for (; done < count && ((first + done) & 7) != 0; done++) {
      out[offset + done] = get(data, start, width, first + done);
    }
    // Eight values fill whole bytes, so narrow ones come from one or two loads.
    int groups = (count - done) >>> 3;
    int at = start + (int) ((first + done) >>> 3) * width;
    if (width == 8) {
      unpackBytes(data, at, out, offset + done, 8 * groups);
      done += 8 * groups;
    } else if (width < 8) {
      unpackNarrow(data, at, width, out, offset + done, groups);
      done += 8 * groups;
    } else if (width <= 16) {
      unpackMedium(data, at, width, out, offset + done, groups);
      done += 8 * groups;
    }
    for (; done < count; done++) {
      out[offset + done] = get(data, start, width, first + done);
    }
  }

  private static void unpackBytes(byte[] data, int at, int[] out, int offset, int count) {
    for (int i = 0; i < count; i++) {
      out[offset + i] = data[at + i] & 0xFF;
    }
  }

  private static void unpackNarrow(
      byte[] data, int at, int width, int[] out, int offset, int groups) {
    int mask = (1 << width) - 1;
    for (int i = offset, end = offset + 8 * groups; i < end; i += 8, at += width) {
      long word = longAt(data, at);
      spread(word, width, mask, out, i);
      spread(word >>> (4 * width), width, mask, out, i + 4);
    }
  }

  private static void unpackMedium(
      byte[] data, int at, int width, int[] out, int offset, int groups) {
    int mask = (1 << width) - 1;
    int half = width >>> 1;
    int halfShift = 4 * (width & 1);
    for (int i = offset, end = offset + 8 * groups; i < end; i += 8, at += width) {
      spread(longAt(data, at), width, mask, out, i);
      spread(longAt(data, at + half) >>> halfShift, width, mask, out, i + 4);
    }
  }

  private static void spread(long word, int width, int mask, int[] out, int offset) {
    long second = word >>> width;
    long third = second >>> width;
    out[offset] = (int) word & mask;
    out[offset + 1] = (int) second & mask;
    out[offset + 2] = (int) third & mask;
    out[offset + 3] = (int) (third >>> width) & mask;
  }
}
