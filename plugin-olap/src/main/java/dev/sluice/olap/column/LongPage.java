package dev.sluice.olap.column;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.PackedLongs;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;

/** A page of longs: a run of NULL flags, then a run of values. */
final class LongPage extends Page {
  private final PackedLongs values = new PackedLongs();

  @Override
  public void open(Decoder in, int count) {
    nulls.open(in, count);
    values.open(in, count);
  }

  @Override
  public int compare(int row, Vector probe, int probeRow) {
    LongVector longs = (LongVector) probe;
    return isNull(row) || longs.isNull(probeRow)
        ? StoredOrder.compareNulls(isNull(row), longs.isNull(probeRow))
        : Long.compare(values.get(row), longs.values()[probeRow]);
  }

  @Override
  public void appendRange(int from, int to, ValueBuffer out) {
    int at = out.claim(to - from);
    values.read(from, to, out.longs, at);
    markNullsOfRange(from, to, out, at);
  }

  @Override
  public void appendRows(int[] rows, int from, int to, int firstRow, ValueBuffer out) {
    int at = out.claim(to - from);
    values.gather(rows, from, to, firstRow, out.longs, at);
    markNullsOfRows(rows, from, to, firstRow, out, at);
  }

  @Override
  int firstValuePast(int from, int to, Vector probe, int probeRow, boolean orEqual) {
    long wanted = ((LongVector) probe).values()[probeRow];
    return !orEqual && wanted == Long.MAX_VALUE
        ? to
        : values.firstAtLeast(from, to, orEqual ? wanted : wanted + 1);
  }
}
