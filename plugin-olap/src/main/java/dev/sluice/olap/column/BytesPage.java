package dev.sluice.olap.column;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Lz4;
import dev.sluice.olap.encoding.PackedLongs;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.Vector;
import java.util.Arrays;

/**
 * A page of byte strings: a run of NULL flags, the prefix that the values share, a run of the
 * lengths of what follows it, and those bytes end to end, perhaps as an LZ4 block.
 */
final class BytesPage extends Page {
  /** The most that a writer puts in a page, which bounds what a damaged one can allocate. */
  private static final int MAX_BYTES = 1 << 29;

  private final PackedLongs lengths = new PackedLongs();
  private byte[] frame = {};
  private int prefixStart;
  private int prefixLength;
  private byte[] inflated = {};
  private byte[] data = {};

  /** Row {@code i} is the prefix and then {@code data[offsets[i]..offsets[i + 1])}. */
  private int[] offsets = {};

  @Override
  public void open(Decoder in, int count) {
    frame = in.array();
    nulls.open(in, count);
    prefixLength = in.readUpTo(PageWriter.MAX_PREFIX);
    prefixStart = in.skip(prefixLength);
    lengths.open(in, count);
    int total = in.readUpTo(MAX_BYTES);
    int blockLength = in.readLength();
    if (offsets.length <= count) {
      offsets = new int[count + 1];
    }
    if (blockLength == 0) {
      data = frame;
      offsets[0] = in.skip(total);
    } else {
      Decoder.check(total / Lz4.MAX_RATIO <= blockLength, "a compressed block is cut short");
      if (inflated.length < total) {
        inflated = new byte[total];
      }
      Lz4.decompress(frame, in.skip(blockLength), blockLength, inflated, total);
      data = inflated;
      offsets[0] = 0;
    }
    long end = offsets[0];
    for (int row = 0; row < count; row++) {
      end += lengths.get(row) & 0xFFFFFFFFL;
      offsets[row + 1] = (int) end;
    }
    Decoder.check(end - offsets[0] == total, "the lengths in a page do not add up");
  }

  @Override
  public int compare(int row, Vector probe, int probeRow) {
    BytesVector bytes = (BytesVector) probe;
    if (isNull(row) || bytes.isNull(probeRow)) {
      return StoredOrder.compareNulls(isNull(row), bytes.isNull(probeRow));
    }
    int order = comparePrefix(bytes, probeRow);
    return order != 0 ? order : compareRest(row, bytes, probeRow);
  }

  @Override
  int firstValuePast(int from, int to, Vector probe, int probeRow, boolean orEqual) {
    BytesVector bytes = (BytesVector) probe;
    int order = comparePrefix(bytes, probeRow);
    if (order != 0) {
      return order > 0 ? from : to;
    }
    int low = from;
    for (int high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (compareRest(middle, bytes, probeRow) >= (orEqual ? 0 : 1)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  @Override
  public void appendRange(int from, int to, ValueBuffer out) {
    int at = out.claim(to - from);
    if (prefixLength == 0) {
      int shift = out.used - offsets[from];
      out.putBytes(data, offsets[from], offsets[to]);
      int[] starts = out.starts;
      int[] ends = out.ends;
      for (int row = from; row < to; row++) {
        starts[at + row - from] = offsets[row] + shift;
        ends[at + row - from] = offsets[row + 1] + shift;
      }
    } else {
      for (int row = from; row < to; row++) {
        copy(row, out, at + row - from);
      }
    }
    markNullsOfRange(from, to, out, at);
  }

  @Override
  public void appendRows(int[] rows, int from, int to, int firstRow, ValueBuffer out) {
    int at = out.claim(to - from);
    for (int i = from; i < to; i++) {
      copy(rows[i] - firstRow, out, at + i - from);
    }
    markNullsOfRows(rows, from, to, firstRow, out, at);
  }

  private void copy(int row, ValueBuffer out, int at) {
    out.starts[at] = out.used;
    if (prefixLength > 0) {
      out.putBytes(frame, prefixStart, prefixStart + prefixLength);
    }
    out.putBytes(data, offsets[row], offsets[row + 1]);
    out.ends[at] = out.used;
  }

  private int comparePrefix(BytesVector probe, int probeRow) {
    int start = probe.starts()[probeRow];
    int end = Math.min(probe.ends()[probeRow], start + prefixLength);
    return Arrays.compareUnsigned(
        frame, prefixStart, prefixStart + prefixLength, probe.data(), start, end);
  }

  /** Compares what follows the prefix, which the probe has too. */
  private int compareRest(int row, BytesVector probe, int probeRow) {
    return Arrays.compareUnsigned(
        data,
        offsets[row],
        offsets[row + 1],
        probe.data(),
        probe.starts()[probeRow] + prefixLength,
        probe.ends()[probeRow]);
  }
}
