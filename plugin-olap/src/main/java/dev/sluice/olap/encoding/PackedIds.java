package dev.sluice.olap.encoding;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A page of dictionary ids. An instance is reused for page after page.
 *
 * <p>The ids are dealt across the words like cards: the first few fill the lowest bits of every
 * word, the next few the bits above, and so on. Unpacking is then some block copies and one loop of
 * like steps, which the JIT turns into vector instructions. It cannot do that for {@link
 * PackedLongs}.
 */
public final class PackedIds {
  private static final int MAX_WIDTH = 16;

  private byte[] data = {};
  private int offset;
  private int count;
  private int base;
  private int width;
  private int words;
  private int lastId;
  private int[] ids = {};
  private boolean unpacked;

  /**
   * What each row's word is multiplied by to bring its id to the top, and the shape they are for.
   */
  private int[] factors = {};

  private int factorsWidth;
  private int factorsCount;

  /** Writes {@code ids[from..to)}, which are at least one and all below 65,536. */
  public static void write(Encoder out, int[] ids, int from, int to) {
    int min = ids[from];
    int max = min;
    for (int i = from; i < to; i++) {
      min = Math.min(min, ids[i]);
      max = Math.max(max, ids[i]);
    }
    int width = Integer.SIZE - Integer.numberOfLeadingZeros(max - min);
    out.writeVarint(min).writeByte(width);
    int words = wordCount(to - from, width);
    for (int first = from; first < from + words; first++) {
      int word = 0;
      for (int i = first, shift = 0; i < to; i += words, shift += width) {
        word |= (ids[i] - min) << shift;
      }
      out.writeInt(word);
    }
  }

  /**
   * Moves to the page of {@code rows} ids that a decoder has next, for a dictionary of some size.
   */
  public void open(Decoder in, int rows, int entries) {
    Decoder.check(entries > 0, "a dictionary is empty");
    lastId = entries - 1;
    base = in.readUpTo(lastId);
    width = in.readUpTo(MAX_WIDTH);
    count = rows;
    words = wordCount(rows, width);
    data = in.array();
    offset = in.skip((long) Integer.BYTES * words);
    unpacked = false;
  }

  /** The id of one row. Here and in {@link #all}, no bytes can yield one outside the dictionary. */
  public int get(int row) {
    if (width == 0) {
      return base;
    }
    int word = (int) Encoder.INT.get(data, offset + Integer.BYTES * (row % words));
    return Math.min(lastId, base + ((word >>> (width * (row / words))) & ((1 << width) - 1)));
  }

  /** The ids of all rows, in an array that is valid until the next page. */
  public int[] all() {
    if (!unpacked) {
      ids = ids.length < count ? new int[count] : ids;
      if (width == 0) {
        Arrays.fill(ids, 0, count, base);
      } else {
        ByteBuffer.wrap(data, offset, Integer.BYTES * words)
            .order(ByteOrder.LITTLE_ENDIAN)
            .asIntBuffer()
            .get(ids, 0, words);
        for (int filled = words; filled < count; filled *= 2) {
          System.arraycopy(ids, 0, ids, filled, Math.min(filled, count - filled));
        }
        extract(ids, factors(), count, Integer.SIZE - width, base, lastId);
      }
      unpacked = true;
    }
    return ids;
  }

  private static void extract(
      int[] ids, int[] factors, int count, int shift, int base, int lastId) {
    int room = lastId - base;
    for (int row = 0; row < count; row++) {
      // Math.min would keep the JIT from vectorising the loop.
      int below = room - ((ids[row] * factors[row]) >>> shift);
      ids[row] = lastId - (below & ~(below >> 31));
    }
  }

  private int[] factors() {
    if (factorsWidth != width || factorsCount != count) {
      factors = factors.length < count ? new int[count] : factors;
      for (int from = 0, shift = Integer.SIZE - width;
          from < count;
          from += words, shift -= width) {
        Arrays.fill(factors, from, Math.min(count, from + words), 1 << shift);
      }
      factorsWidth = width;
      factorsCount = count;
    }
    return factors;
  }

  private static int wordCount(int rows, int width) {
    int perWord = width == 0 ? 0 : Integer.SIZE / width;
    return perWord == 0 ? 0 : (rows + perWord - 1) / perWord;
  }
}
