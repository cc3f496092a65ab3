package dev.sluice.olap.column;

import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Collects stored values. Unlike a {@link VectorBuilder} it can be emptied and filled again, and
 * pages decode straight into its arrays.
 */
public final class ValueBuffer {
  private static final int MAX_EXPECTED_BYTES = 4 << 20;
  private static final long[] NO_LONGS = {};
  private static final int[] NO_INTS = {};
  private static final byte[] NO_BYTES = {};

  private final Type type;
  private final boolean holdsBytes;
  private int capacity;
  private int size;
  private boolean @Nullable [] nulls;
  private boolean hasNulls;
  long[] longs = NO_LONGS;
  int[] starts = NO_INTS;
  int[] ends = NO_INTS;
  byte[] data = NO_BYTES;
  int used;

  public ValueBuffer(Type storedType) {
    type = storedType;
    holdsBytes = Layout.of(storedType) == Layout.BYTES;
  }

  public int size() {
    return size;
  }

  /** Empties the buffer, which ends the validity of its vectors. */
  public void clear() {
    if (hasNulls && nulls != null) {
      Arrays.fill(nulls, 0, size, false);
    }
    hasNulls = false;
    size = 0;
    used = 0;
  }

  /** Appends one row of a stored vector. */
  public void append(Vector source, int row) {
    if (source instanceof DictionaryVector encoded) {
      append(encoded.dictionary(), encoded.ids()[row]);
      return;
    }
    int at = claim(1);
    if (source instanceof BytesVector bytes) {
      int start = bytes.starts()[row];
      starts[at] = used;
      putBytes(bytes.data(), start, bytes.isNull(row) ? start : bytes.ends()[row]);
      ends[at] = used;
    } else {
      longs[at] = ((LongVector) source).values()[row];
    }
    if (source.isNull(row)) {
      markNull(at);
    }
  }

  /** Appends every row of a stored vector. */
  public void appendAll(Vector source) {
    if (source instanceof LongVector values) {
      int at = claim(values.size());
      System.arraycopy(values.values(), 0, longs, at, values.size());
      for (int row = 0; values.nulls() != null && row < values.size(); row++) {
        if (values.isNull(row)) {
          markNull(at + row);
        }
      }
    } else {
      for (int row = 0; row < source.size(); row++) {
        append(source, row);
      }
    }
  }

  /** The rows so far, in the buffer's own arrays. */
  public Vector vector() {
    boolean[] flags = hasNulls ? nulls : null;
    return holdsBytes
        ? new BytesVector(type, size, data, starts, ends, flags)
        : new LongVector(type, size, longs, flags);
  }

  /** The bytes that the rows so far take. */
  public long usedBytes() {
    return 8L * size + used;
  }

  public long retainedBytes() {
    return 8L * capacity + data.length;
  }

  /** Makes room for some more rows, and returns the first. This may replace the arrays. */
  int claim(int count) {
    int first = size;
    size = Math.addExact(size, count);
    if (size > capacity) {
      capacity = Math.max(size, capacity + (capacity >> 1) + 8);
      nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity);
      if (holdsBytes) {
        starts = Arrays.copyOf(starts, capacity);
        ends = Arrays.copyOf(ends, capacity);
      } else {
        longs = Arrays.copyOf(longs, capacity);
      }
    }
    return first;
  }

  void markNull(int row) {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    nulls[row] = true;
    hasNulls = true;
  }

  void putBytes(byte[] source, int from, int to) {
    reserveBytes(to - from);
    System.arraycopy(source, from, data, used, to - from);
    used += to - from;
  }

  /** Makes room for the bytes of {@code rows} rows in all, if they are like the rows so far. */
  public void expect(int rows) {
    reserveBytes((int) Math.min(MAX_EXPECTED_BYTES, (long) used * (rows - size) / size));
  }

  private void reserveBytes(int count) {
    if (count > data.length - used) {
      data =
          Arrays.copyOf(
              data, Math.max(Math.addExact(used, count), data.length + (data.length >> 1) + 64));
    }
  }
}
