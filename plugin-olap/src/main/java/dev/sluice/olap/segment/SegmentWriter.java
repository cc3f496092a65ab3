package dev.sluice.olap.segment;

import dev.sluice.olap.column.PageWriter;
import dev.sluice.olap.column.ValueBuffer;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.olap.encoding.Format;
import dev.sluice.olap.file.BlobWriter;
import dev.sluice.olap.file.Extent;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Encodes one segment and its indexes in memory, from rows that come in key order. */
final class SegmentWriter {
  /** A longer key is left out of the manifest. */
  private static final int MAX_BOUND_BYTES = 256;

  private final TableSchema schema;
  private final List<ColumnWriter> columns = new ArrayList<>();
  private final SegmentIndexer indexer;
  private final ValueBuffer first;
  private final ValueBuffer last;
  private int rows;

  SegmentWriter(TableSchema schema, PageWriter pages) {
    this.schema = schema;
    for (int place = 0; place < schema.columnCount(); place++) {
      int inKey = schema.key().indexOf(place);
      columns.add(new ColumnWriter(schema.storedType(place), inKey >= 0, inKey == 0, pages));
    }
    indexer = new SegmentIndexer(schema, schema.definition().indexes());
    first = new ValueBuffer(schema.boundsType());
    last = new ValueBuffer(schema.boundsType());
  }

  int rows() {
    return rows;
  }

  /** Appends at least one row, as a stored vector for each column. */
  void append(List<Vector> values) {
    int count = values.get(0).size();
    for (int place = 0; place < columns.size(); place++) {
      columns.get(place).append(values.get(place));
      indexer.append(place, values.get(place));
    }
    if (!schema.key().isEmpty()) {
      Vector leading = values.get(schema.key().get(0));
      if (rows == 0) {
        first.append(leading, 0);
      }
      last.clear();
      last.append(leading, count - 1);
    }
    rows += count;
  }

  long retainedBytes() {
    long bytes = indexer.retainedBytes();
    for (ColumnWriter column : columns) {
      bytes += column.retainedBytes();
    }
    return bytes;
  }

  SegmentRef finish(Tablet tablet, BlobWriter file) throws IOException {
    Encoder header = new Encoder().writeInt(Segment.MAGIC).writeInt(Format.VERSION).writeInt(rows);
    long rawBytes = 0;
    for (ColumnWriter column : columns) {
      int pageBytes = column.finish();
      header
          .writeInt(pageBytes)
          .writeInt(column.bytes().size() - pageBytes)
          .writeInt((int) (column.rawBytes() / rows));
      rawBytes += column.rawBytes();
    }
    header.seal(0);
    Extent extent =
        file.append(
            out -> {
              header.writeTo(out);
              for (ColumnWriter column : columns) {
                column.bytes().writeTo(out);
              }
            });
    first.appendAll(last.vector());
    Vector bounds =
        first.usedBytes() > 2L * MAX_BOUND_BYTES
            ? new ValueBuffer(first.vector().type()).vector()
            : first.vector().copy();
    return new SegmentRef(
        0, 0, tablet, rows, rawBytes, extent, indexer.writeTo(file), bounds, new RoaringBitmap());
  }
}
