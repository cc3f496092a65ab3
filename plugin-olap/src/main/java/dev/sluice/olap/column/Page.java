package dev.sluice.olap.column;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.PackedLongs;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;

/**
 * Reads the values of a page, whose rows count from 0. An instance is reused for page after page.
 */
public abstract sealed class Page permits LongPage, BytesPage {
  final PackedLongs nulls = new PackedLongs();

  /** A reader for the pages of a stored type. */
  public static Page of(Type storedType) {
    return Layout.of(storedType) == Layout.BYTES ? new BytesPage() : new LongPage();
  }

  /** Reads what {@link PageWriter#writeVector} wrote, if it has at most {@code maxSize} rows. */
  public static Vector readVector(Decoder in, Type storedType, int maxSize) {
    int size = in.readUpTo(maxSize);
    Page page = of(storedType);
    page.open(in, size);
    ValueBuffer values = new ValueBuffer(storedType);
    page.appendRange(0, size, values);
    return values.vector();
  }

  /** Moves to the page of {@code count} rows that a decoder has next. */
  public abstract void open(Decoder in, int count);

  /** Compares a row with one of a flat vector, as {@link StoredOrder} does. */
  public abstract int compare(int row, Vector probe, int probeRow);

  /** As {@link StoredOrder#firstPast}, for some ascending rows of the page. */
  public final int firstPast(int from, int to, Vector probe, int probeRow, boolean orEqual) {
    int values = from;
    while (values < to && isNull(values)) {
      values++;
    }
    if (probe.isNull(probeRow)) {
      return orEqual ? from : values;
    }
    return firstValuePast(values, to, probe, probeRow, orEqual);
  }

  /** The same where neither the rows nor the probe is NULL. */
  abstract int firstValuePast(int from, int to, Vector probe, int probeRow, boolean orEqual);

  /** Appends the rows {@code from..to}. */
  public abstract void appendRange(int from, int to, ValueBuffer out);

  /** Appends the rows in {@code rows[from..to)}, each less {@code firstRow}. */
  public abstract void appendRows(int[] rows, int from, int to, int firstRow, ValueBuffer out);

  final boolean isNull(int row) {
    return !nulls.isZero() && nulls.get(row) != 0;
  }

  final void markNullsOfRange(int from, int to, ValueBuffer out, int at) {
    for (int row = from; !nulls.isZero() && row < to; row++) {
      if (nulls.get(row) != 0) {
        out.markNull(at + row - from);
      }
    }
  }

  final void markNullsOfRows(int[] rows, int from, int to, int firstRow, ValueBuffer out, int at) {
    for (int i = from; !nulls.isZero() && i < to; i++) {
      if (nulls.get(rows[i] - firstRow) != 0) {
        out.markNull(at + i - from);
      }
    }
  }
}
