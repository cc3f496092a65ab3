package dev.sluice.hive.format.parquet.decode;

import dev.sluice.hive.format.read.Buffers;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for one batch, as they are stored: longs (the bits of numbers of any
 * type), byte ranges, or ids into the chunk's dictionary.
 *
 * <p>A batch may span pages. Byte ranges point into the page for as long as one page holds them
 * all, and ids stay ids unless a page without a dictionary joins them.
 */
public final class ValueBuffer {
  private static final int[] NO_INTS = {};
  private static final long[] NO_LONGS = {};
  private static final double[] NO_DOUBLES = {};
  private static final byte[] NO_BYTES = {};

  int size;
  long[] longs = NO_LONGS;
  int[] ids = NO_INTS;
  int[] starts = NO_INTS;
  int[] ends = NO_INTS;

  private final Buffers buffers;
  private final boolean holdsBytes;
  private byte[] data = NO_BYTES;
  private byte[] own = NO_BYTES;
  private int ownLength;
  private boolean borrowed;
  private @Nullable ValueBuffer dictionary;
  private long[] convertedLongs = NO_LONGS;
  private double[] convertedDoubles = NO_DOUBLES;

  public ValueBuffer(Buffers buffers, boolean holdsBytes) {
    this.buffers = buffers;
    this.holdsBytes = holdsBytes;
  }

  public void clear() {
    size = 0;
    ownLength = 0;
    data = own;
    borrowed = false;
    dictionary = null;
  }

  public int size() {
    return size;
  }

  /** Whether the values are {@link #ids()}. */
  public boolean isEncoded() {
    return dictionary != null;
  }

  public int[] ids() {
    return ids;
  }

  public long[] longs() {
    return longs;
  }

  /** The byte ranges as a vector. */
  public BytesVector bytes(Type type, boolean @Nullable [] nulls) {
    return new BytesVector(type, size, data, starts, ends, nulls);
  }

  /** A reused array in which to put what the values stand for. */
  public long[] convertedLongs() {
    convertedLongs = buffers.grow(convertedLongs, size);
    return convertedLongs;
  }

  /** A reused array in which to put what the values stand for. */
  public double[] convertedDoubles() {
    convertedDoubles = buffers.grow(convertedDoubles, size);
    return convertedDoubles;
  }

  /** Copies what points into a page, before the page's array is reused. */
  public void detach() {
    if (borrowed) {
      borrowed = false;
      copyRanges(data, 0, size);
    }
  }

  /** Adds one value as a byte range. */
  public void addBytes(byte[] bytes, int from, int length) {
    reserve(1);
    detach();
    int start = claimOwn(length);
    System.arraycopy(bytes, from, own, start, length);
    starts[size] = start;
    ends[size++] = start + length;
  }

  /**
   * Moves the values apart to leave room for NULLs, which get a zero, an empty range, or the id
   * just past the dictionary.
   *
   * @param present 1 for each of {@code count} places that holds a value, and 0 for each NULL
   */
  public void spread(int[] present, int count) {
    if (dictionary != null) {
      ids = buffers.grow(ids, count);
      spread(ids, present, count, dictionary.size);
    } else if (holdsBytes) {
      reserve(count - size);
      spread(starts, present, count, 0);
      spread(ends, present, count, 0);
    } else {
      reserve(count - size);
      long[] values = longs;
      for (int i = count - 1, from = size; i >= 0; i--) {
        from -= present[i];
        values[i] = values[from] & -present[i];
      }
    }
    size = count;
  }

  /** Makes room for more longs or byte ranges. */
  void reserve(int count) {
    if (dictionary != null) {
      ValueBuffer entries = dictionary;
      dictionary = null;
      int encoded = size;
      size = 0;
      addEntries(entries, encoded);
    }
    if (holdsBytes) {
      starts = buffers.grow(starts, size + count);
      ends = buffers.grow(ends, size + count);
    } else {
      longs = buffers.grow(longs, size + count);
    }
  }

  void reserveIds(int count) {
    ids = buffers.grow(ids, size + count);
  }

  /** Takes in the ids that were written past the size. */
  void addIds(ValueBuffer entries, int count) {
    if (size == 0 || dictionary != null) {
      dictionary = entries;
      size += count;
    } else {
      addEntries(entries, count);
    }
  }

  /** Takes in the ascending ranges of a page that were written past the size. */
  void addRanges(byte[] page, int count) {
    if (size == 0) {
      data = page;
      borrowed = true;
    } else if (!borrowed) {
      copyRanges(page, size, size + count);
    }
    size += count;
  }

  /** Keeps only the picked ones of the last values, which are not ids. */
  void keep(Picks picks) {
    int first = size - picks.span();
    int shift = first - picks.base();
    size = first;
    for (int i = picks.from(); i < picks.to(); i++, size++) {
      int from = picks.rows()[i] + shift;
      if (holdsBytes) {
        starts[size] = starts[from];
        ends[size] = ends[from];
      } else {
        longs[size] = longs[from];
      }
    }
  }

  private void addEntries(ValueBuffer entries, int count) {
    reserve(count);
    for (int end = size + count; size < end; ) {
      int id = ids[size];
      if (holdsBytes) {
        addBytes(entries.data, entries.starts[id], entries.ends[id] - entries.starts[id]);
      } else {
        longs[size++] = entries.longs[id];
      }
    }
  }

  private void copyRanges(byte[] page, int from, int to) {
    int length = from == to ? 0 : ends[to - 1] - starts[from];
    int start = claimOwn(length);
    if (from < to) {
      System.arraycopy(page, starts[from], own, start, length);
      for (int i = from, shift = start - starts[from]; i < to; i++) {
        starts[i] += shift;
        ends[i] += shift;
      }
    }
  }

  private int claimOwn(int length) {
    int start = ownLength;
    ownLength = Math.addExact(start, length);
    own = buffers.grow(own, ownLength);
    data = own;
    return start;
  }

  private void spread(int[] values, int[] present, int count, int filler) {
    for (int i = count - 1, from = size; i >= 0; i--) {
      from -= present[i];
      values[i] = filler + ((values[from] - filler) & -present[i]);
    }
  }
}
