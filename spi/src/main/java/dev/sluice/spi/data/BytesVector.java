package dev.sluice.spi.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Strings, binaries and bitmaps. Row {@code i} is {@code data[starts[i]..ends[i])}. Ranges may
 * overlap and leave gaps, so a vector can point into a page as it was stored. A NULL row has a
 * valid range too.
 *
 * @since 14.0
 */
public record BytesVector(
    Type type, int size, byte[] data, int[] starts, int[] ends, boolean @Nullable [] nulls)
    implements Vector {
  // Not compact: javac 17 would drop the annotations, which null checkers of callers read.
  public BytesVector(
      Type type, int size, byte[] data, int[] starts, int[] ends, boolean @Nullable [] nulls) {
    Layout.BYTES.check(type);
    Nulls.checkCovers(size, Math.min(starts.length, ends.length), nulls);
    this.type = type;
    this.size = size;
    this.data = data;
    this.starts = starts;
    this.ends = ends;
    this.nulls = nulls;
  }

  /** The number of bytes in a row. */
  public int length(int row) {
    return ends[row] - starts[row];
  }

  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public @Nullable Object get(int row) {
    if (isNull(row)) {
      return null;
    }
    return type.isString()
        ? new String(data, starts[row], length(row), UTF_8)
        : Arrays.copyOfRange(data, starts[row], ends[row]);
  }

  @Override
  public BytesVector gather(int[] rows, int count) {
    return new BytesVector(
        type,
        count,
        data,
        Ints.gather(starts, rows, count),
        Ints.gather(ends, rows, count),
        Nulls.gather(nulls, rows, count));
  }

  @Override
  public BytesVector copy() {
    long total = 0;
    int from = data.length;
    int to = 0;
    for (int i = 0; i < size; i++) {
      total += length(i);
      from = Math.min(from, starts[i]);
      to = Math.max(to, ends[i]);
    }
    int[] newStarts = new int[size];
    int[] newEnds = new int[size];
    byte[] newData;
    if (from < to && to - from <= total + 8L * size) {
      // The values lie close together or overlap, so one copy takes them all.
      newData = Arrays.copyOfRange(data, from, to);
      for (int i = 0; i < size; i++) {
        newStarts[i] = starts[i] - from;
        newEnds[i] = ends[i] - from;
      }
    } else {
      newData = new byte[(int) total];
      for (int i = 0, at = 0; i < size; i++) {
        System.arraycopy(data, starts[i], newData, at, length(i));
        newStarts[i] = at;
        at += length(i);
        newEnds[i] = at;
      }
    }
    return new BytesVector(type, size, newData, newStarts, newEnds, Nulls.copy(nulls, size));
  }

  @Override
  public long retainedBytes() {
    return data.length + 8L * starts.length + Nulls.bytes(nulls);
  }
}
