package dev.sluice.olap.index;

import java.io.IOException;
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
  static StoredSet read(FrameReader entry, int limit, long position) {
    int size = entry.number(limit);
    return size <= MAX_INLINE
        ? new StoredSet(size, limit, entry.gaps(size, limit), position, 0)
        : new StoredSet(size, limit, null, position, entry.number(Integer.MAX_VALUE));
  }

  static void encode(int[] values, int from, int to, FrameWriter frame) {
    int containers = (values[to - 1] >>> 16) - (values[from] >>> 16) + 1;
    if (to - from < DENSE_MEMBERS_PER_CONTAINER * containers) {
      frame.number(GAPS);
      frame.gaps(values, from, to);
    } else {
      RoaringBitmap bitmap = Bitmaps.of(values, from, to);
      frame.number(ROARING);
      bitmap.serialize(frame.room(bitmap.serializedSizeInBytes()));
    }
  }

  /** Whether the members lie so far apart that an array holds them better than a bitmap. */
  boolean isSparse() {
    return inline != null || size < DENSE_MEMBERS_PER_CONTAINER * (limit >>> 16);
  }

  int[] decodeArray(FrameReader frame) {
    return frame.number(ROARING) == GAPS ? frame.gaps(size, limit) : decodeRoaring(frame).toArray();
  }

  RoaringBitmap decode(FrameReader frame) {
    return frame.number(ROARING) == GAPS
        ? Bitmaps.of(frame.gaps(size, limit), 0, size)
        : decodeRoaring(frame);
  }

  private RoaringBitmap decodeRoaring(FrameReader frame) {
    RoaringBitmap bitmap = new RoaringBitmap();
    try {
      bitmap.deserialize(frame.rest());
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
    FrameReader.require(
        bitmap.validate()
            && bitmap.getLongCardinality() == size
            && Integer.compareUnsigned(bitmap.last(), limit) < 0,
        "a bitmap is malformed");
    return bitmap;
  }

  long end() {
    return position + length;
  }
}
