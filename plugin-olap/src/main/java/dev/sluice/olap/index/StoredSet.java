package dev.sluice.olap.index;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Encoder;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A set of rows or positions. A tiny one is stored where it is named, and any other in a frame: as
 * gaps if it is sparse, and else in the portable Roaring format.
 *
 * @param limit a bound above all members
 * @param inline the members of a tiny set, or else null
 */
record StoredSet(int size, int limit, int @Nullable [] inline, long position, int length) {
  static final int MAX_INLINE = 8;

  private static final int GAPS = 0;
  private static final int ROARING = 1;
  // Roaring spends eight bytes and two objects on each run of 65,536 values that it touches.
  private static final int DENSE_MEMBERS_PER_CONTAINER = 64;

  /**
   * Reads what {@link IndexWriter#addSet} left, for a set whose frame would start at a position.
   */
  static StoredSet read(Decoder entry, int limit, long position) {
    int size = entry.readUpTo(limit);
    return size <= MAX_INLINE
        ? new StoredSet(size, limit, readGaps(entry, size, limit), position, 0)
        : new StoredSet(size, limit, null, position, entry.readUpTo(Integer.MAX_VALUE));
  }

  static void encode(int[] values, int from, int to, Encoder frame) {
    int containers = (values[to - 1] >>> 16) - (values[from] >>> 16) + 1;
    if (to - from < DENSE_MEMBERS_PER_CONTAINER * containers) {
      writeGaps(frame.writeVarint(GAPS), values, from, to);
    } else {
      frame.writeVarint(ROARING).writeBitmap(Bitmaps.of(values, from, to));
    }
  }

  /** Writes strictly ascending values as the gaps between them. */
  static void writeGaps(Encoder out, int[] values, int from, int to) {
    int next = 0;
    for (int i = from; i < to; i++) {
      out.writeVarint(values[i] - next);
      next = values[i] + 1;
    }
  }

  private static int[] readGaps(Decoder in, int count, int limit) {
    Decoder.check(count <= in.remaining(), "a set is cut short");
    int[] values = new int[count];
    int next = 0;
    for (int i = 0; i < count; i++) {
      values[i] = next + in.readUpTo(limit - 1 - next);
      next = values[i] + 1;
    }
    return values;
  }

  /** Whether the members lie so far apart that an array holds them better than a bitmap. */
  boolean isSparse() {
    return inline != null || size < DENSE_MEMBERS_PER_CONTAINER * (limit >>> 16);
  }

  int[] decodeArray(Decoder frame) {
    return frame.readUpTo(ROARING) == GAPS
        ? readGaps(frame, size, limit)
        : decodeRoaring(frame).toArray();
  }

  RoaringBitmap decode(Decoder frame) {
    return frame.readUpTo(ROARING) == GAPS
        ? Bitmaps.of(readGaps(frame, size, limit), 0, size)
        : decodeRoaring(frame);
  }

  private RoaringBitmap decodeRoaring(Decoder frame) {
    RoaringBitmap bitmap = frame.readBitmap();
    Decoder.check(
        bitmap.getLongCardinality() == size && Integer.compareUnsigned(bitmap.last(), limit) < 0,
        "a bitmap is malformed");
    return bitmap;
  }

  long end() {
    return position + length;
  }
}
