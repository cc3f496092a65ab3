package dev.sluice.runtime.order;

import dev.sluice.runtime.filter.SortableBits;
import dev.sluice.runtime.hash.Hashes;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Stands longs in for the values of a flat column, in the same order.
 *
 * @param flip all ones to reverse the order, and else 0
 */
record SortCodes(Vector values, boolean @Nullable [] nulls, long flip) {
  /** A string's code is this many of its bytes, then how many it has left, up to one more. */
  private static final int STEP = 7;

  /** Strings that still tie after this many steps are compared whole. */
  private static final int MAX_DEPTH = 16;

  /** Writes the codes of the rows in {@code order[from..to)}, which tie at every lesser depth. */
  void encode(int[] order, int from, int to, int depth, long[] codes) {
    if (values instanceof LongVector longs) {
      for (int i = from; i < to; i++) {
        codes[i] = longs.values()[order[i]] ^ flip;
      }
    } else if (values instanceof DoubleVector doubles) {
      for (int i = from; i < to; i++) {
        codes[i] = SortableBits.of(doubles.values()[order[i]]) ^ flip;
      }
    } else if (values instanceof BytesVector bytes && depth < MAX_DEPTH) {
      for (int i = from; i < to; i++) {
        int start = bytes.starts()[order[i]] + STEP * depth;
        int left = bytes.ends()[order[i]] - start;
        long word = Long.reverseBytes(Hashes.word(bytes.data(), start, Math.min(left, STEP)));
        codes[i] = (word | Math.min(left, STEP + 1)) ^ Long.MIN_VALUE ^ flip;
      }
    } else {
      rank(order, from, to, codes);
    }
  }

  /** Whether values with this code may still differ at the next depth. */
  boolean continues(long code, int depth) {
    return values instanceof BytesVector && depth < MAX_DEPTH && ((code ^ flip) & 0xFF) > STEP;
  }

  private void rank(int[] order, int from, int to, long[] codes) {
    Object[] objects = new Object[to - from];
    Arrays.setAll(objects, i -> values.get(order[from + i]));
    Object[] sorted = objects.clone();
    Arrays.sort(sorted, Values::compare);
    for (int i = from; i < to; i++) {
      // Equal values take the same path through the search, and so get the same rank.
      codes[i] = Arrays.binarySearch(sorted, objects[i - from], Values::compare) ^ flip;
    }
  }
}
