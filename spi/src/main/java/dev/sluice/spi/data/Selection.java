package dev.sluice.spi.data;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a batch, in ascending order.
 *
 * @since 14.0
 */
public final class Selection {
  private static final int[] ASCENDING = IntStream.range(0, 8192).toArray();

  private final int @Nullable [] rows;
  private final int size;

  private Selection(int @Nullable [] rows, int size) {
    this.rows = rows;
    this.size = size;
  }

  /** The first {@code count} rows. */
  public static Selection prefix(int count) {
    return new Selection(null, count);
  }

  /** The rows in {@code rows[0..count)}, which ascend strictly. The array is not copied. */
  public static Selection of(int[] rows, int count) {
    return count == 0 || rows[count - 1] == count - 1 ? prefix(count) : new Selection(rows, count);
  }

  public int size() {
    return size;
  }

  /** Whether these are the rows 0 to {@code size() - 1}, which may be fewer than the batch has. */
  public boolean isPrefix() {
    return rows == null;
  }

  /** The selected row at an index. */
  public int row(int index) {
    return rows == null ? index : rows[index];
  }

  /** The rows, in the first {@link #size()} places of an array that must not be written to. */
  public int[] rows() {
    if (rows != null) {
      return rows;
    }
    return size <= ASCENDING.length ? ASCENDING : IntStream.range(0, size).toArray();
  }

  /** The rows of this selection at the indexes that {@code kept} selects. */
  public Selection narrow(Selection kept) {
    if (rows == null) {
      return kept;
    }
    return of(kept.rows == null ? rows : Ints.gather(rows, kept.rows, kept.size), kept.size);
  }
}
