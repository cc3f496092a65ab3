package dev.sluice.runtime.hash;

import dev.sluice.runtime.memory.Allocator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An array with a cell for every tuple in a box of values: 0, or the tuple's number plus one. */
final class Grid {
  private static final int OUTSIDE = Integer.MIN_VALUE;

  final Box box;
  final int[] cells;

  /** For each word, {@code extents} values from {@code origins} up, wrapping round if need be. */
  record Box(long[] origins, int[] extents, int volume) {
    private static final long MAX_VOLUME = 1 << 30;

    /**
     * A box that holds the ranges, or null if it would be too empty for so many keys. A side that
     * has outgrown the previous box gets as much room again.
     */
    static @Nullable Box around(long[] least, long[] greatest, @Nullable Box previous, long keys) {
      long allowed = Math.min(MAX_VOLUME, Math.max(1024 + Math.min(64 * keys, 1 << 23), 8 * keys));
      long[] origins = least.clone();
      int[] extents = new int[least.length];
      long volume = 1;
      for (int word = 0; word < least.length; word++) {
        long extent = greatest[word] - least[word] + 1;
        if (extent <= 0 || extent > allowed) {
          return null;
        }
        if (previous != null) {
          boolean below = !previous.covers(word, least[word]);
          if (below || !previous.covers(word, greatest[word])) {
            origins[word] -= below ? extent - extent / 4 : extent / 4;
            extent *= 2;
          } else {
            origins[word] = previous.origins[word];
            extent = previous.extents[word];
          }
        }
        volume *= extent;
        if (volume > allowed) {
          return null;
        }
        extents[word] = (int) extent;
      }
      return new Box(origins, extents, (int) volume);
    }

    private boolean covers(int word, long value) {
      return Long.compareUnsigned(value - origins[word], extents[word]) < 0;
    }
  }

  Grid(Box box, Allocator allocator) {
    this.box = box;
    cells = allocator.ints(box.volume());
  }

  /** Finds each tuple's cell, and returns whether all are in the box. */
  boolean locate(long[][] words, int count, int[] positions) {
    Arrays.fill(positions, 0, count, 0);
    long outside = 0;
    for (int word = 0; word < box.extents().length; word++) {
      long[] values = words[word];
      long origin = box.origins()[word];
      int extent = box.extents()[word];
      for (int i = 0; i < count; i++) {
        long offset = values[i] - origin;
        outside |= offset | (extent - 1 - offset);
        positions[i] = positions[i] * extent + (int) offset;
      }
    }
    return outside >= 0;
  }

  /** The numbers of tuples that may lie outside the box. */
  void find(long[][] words, int count, int[] numbers) {
    if (!locate(words, count, numbers)) {
      for (int word = 0; word < box.extents().length; word++) {
        long[] values = words[word];
        long origin = box.origins()[word];
        long last = box.extents()[word] - 1L;
        for (int i = 0; i < count; i++) {
          long offset = values[i] - origin;
          numbers[i] |= (int) ((offset | (last - offset)) >> 32) & OUTSIDE;
        }
      }
    }
    for (int i = 0; i < count; i++) {
      // With no branch: a tuple outside reads cell 0, and then becomes ABSENT.
      int outside = numbers[i] >> 31;
      numbers[i] = (cells[numbers[i] & ~outside] - 1) | outside;
    }
  }
}
