package dev.sluice.olap.segment;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Format;
import dev.sluice.olap.file.ByteSource;
import dev.sluice.olap.file.Extent;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A segment's header, and those of its columns that have been opened. Safe for any thread. */
final class Segment {
  /** "SLSG" as a little-endian int. */
  static final int MAGIC = 0x47534C53;

  /** The mapped file, or null if it is cold, and so opened by each reader in its own way. */
  final @Nullable ByteSource local;

  private final int rows;
  private final long[] starts;
  private final int[] pageBytes;
  private final int[] frameBytes;
  private final int[] rowBytes;
  private final AtomicReferenceArray<@Nullable StoredColumn> columns;

  Segment(SegmentRef ref, int columnCount, ByteSource source) throws IOException {
    Extent extent = ref.extent();
    local = ref.isCold() ? null : source;
    source.checkRange(extent.offset(), extent.length());
    int headerBytes = 3 * Integer.BYTES * (1 + columnCount) + Decoder.CHECKSUM_BYTES;
    Decoder in = source.readFrame(extent.offset(), headerBytes);
    Format.check(in, MAGIC, source);
    rows = in.readInt();
    starts = new long[columnCount];
    pageBytes = new int[columnCount];
    frameBytes = new int[columnCount];
    rowBytes = new int[columnCount];
    long at = extent.offset() + headerBytes;
    for (int place = 0; place < columnCount; place++) {
      starts[place] = at;
      pageBytes[place] = in.readInt();
      frameBytes[place] = in.readInt();
      rowBytes[place] = in.readInt();
      at += Integer.toUnsignedLong(pageBytes[place]) + Integer.toUnsignedLong(frameBytes[place]);
    }
    Decoder.check(
        rows == ref.rows() && at == extent.offset() + extent.length(),
        "a segment is not the one that the table lists");
    columns = new AtomicReferenceArray<>(columnCount);
  }

  StoredColumn column(int place, Type type, ByteSource source) throws IOException {
    StoredColumn column = columns.get(place);
    if (column == null) {
      Decoder in = source.readFrame(starts[place] + pageBytes[place], frameBytes[place]);
      // The first one in stays, so that the column's dictionary has one identity.
      columns.compareAndSet(
          place, null, new StoredColumn(in, type, rows, starts[place], pageBytes[place]));
      column = requireNonNull(columns.get(place));
    }
    return column;
  }

  /** About how many bytes a value of a column takes in memory. */
  int rowBytes(int place) {
    return rowBytes[place];
  }

  /** About how many bytes of heap this takes once every column is open. */
  int weight() {
    long bytes = 2048;
    for (int length : frameBytes) {
      bytes += 256 + 3L * length + 100L * ZoneMap.zoneCount(rows);
    }
    return (int) Math.min(Integer.MAX_VALUE / 2, bytes);
  }
}
