package dev.sluice.olap.scan;

import dev.sluice.olap.column.StoredForm;
import dev.sluice.olap.column.ValueBuffer;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.segment.ColumnReader;
import dev.sluice.olap.segment.OpenSegment;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BatchIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * A scanner's one batch, refilled for each call. It is either rows of one segment, or a few rows
 * from each of many, so that a list of point keys costs the host one batch and not one a key.
 */
final class SegmentBatch implements Batch {
  private final TableSchema schema;
  private final List<Column> columns;
  private final @Nullable ColumnReader[] readers;
  private final @Nullable ValueBuffer[] gathered;
  private final List<OpenSegment> segments = new ArrayList<>();

  /** Where each segment's rows end in the batch. */
  private int[] ends = new int[16];

  /** The batch's rows within their segments, unless they are the {@link #ranges}. */
  private int[] rows = new int[16];

  /** A start and an end for each range of rows, or nothing if the rows are listed. */
  private int[] ranges = {};

  private int rangesSize;
  private int count;
  private @Nullable RoaringBitmap unlisted;
  private int[] selected = {};

  SegmentBatch(TableSchema schema, List<Column> columns) {
    this.schema = schema;
    this.columns = columns;
    readers = new ColumnReader[columns.size()];
    gathered = new ValueBuffer[columns.size()];
  }

  void clear() {
    segments.clear();
    rangesSize = 0;
    count = 0;
    unlisted = null;
  }

  /** Adds one row. The rows of a segment are added together, in ascending order. */
  void add(OpenSegment segment, int row) {
    if (segments.isEmpty() || segments.get(segments.size() - 1) != segment) {
      segments.add(segment);
      ends = segments.size() > ends.length ? Arrays.copyOf(ends, 2 * ends.length) : ends;
    }
    rows = count == rows.length ? Arrays.copyOf(rows, 2 * count) : rows;
    rows[count++] = row;
    ends[segments.size() - 1] = count;
  }

  /** Adds the rows {@code from..to} to a batch that holds only earlier ranges of the segment. */
  void addRange(OpenSegment segment, int from, int to) {
    if (segments.isEmpty()) {
      segments.add(segment);
    }
    ranges = rangesSize == ranges.length ? Arrays.copyOf(ranges, 2 * rangesSize + 2) : ranges;
    ranges[rangesSize++] = from;
    ranges[rangesSize++] = to;
    count += to - from;
  }

  /** Fills the empty batch with up to {@code size} rows of a set, and returns the last of them. */
  int setRows(OpenSegment segment, RoaringBitmap set, int from, int size) {
    segments.add(segment);
    rows = rows.length == size ? rows : new int[size];
    BatchIterator rest = set.getBatchIterator();
    rest.advanceIfNeeded(from);
    count = rest.nextBatch(rows);
    return rows[count - 1];
  }

  /**
   * Fills the empty batch with a whole set of rows, of which the host is likely to load nothing.
   */
  void setCount(OpenSegment segment, RoaringBitmap set) {
    segments.add(segment);
    unlisted = set;
    count = set.getCardinality();
  }

  @Override
  public int rowCount() {
    return count;
  }

  @Override
  public Vector load(int column, Selection selection) throws IOException {
    Column wanted = columns.get(column);
    if (selection.size() == 0) {
      return VectorBuilder.of(wanted.type(), 0).build();
    } else if (unlisted != null) {
      rows = unlisted.toArray();
      unlisted = null;
    }
    if (wanted.equals(TableSchema.ROW_ID)) {
      return rowIds(selection);
    }
    ColumnReader reader = readers[column];
    if (reader == null) {
      reader = new ColumnReader(schema, schema.placeOf(wanted.name()));
      readers[column] = reader;
    }
    Vector stored;
    if (segments.size() > 1) {
      stored = gather(column, reader, selection);
    } else if (rangesSize > 0 && selection.isPrefix()) {
      stored = reader.in(segments.get(0)).readRanges(ranges, selection.size());
    } else {
      stored = reader.in(segments.get(0)).readRows(rowsOf(selection), selection.size());
    }
    try {
      return StoredForm.restore(wanted.type(), stored);
    } catch (RuntimeException e) {
      throw reader.damage(e);
    }
  }

  /** The bytes of the pages read since the last call. */
  long takeBytesRead() {
    long bytes = 0;
    for (ColumnReader reader : readers) {
      bytes += reader == null ? 0 : reader.takeBytesRead();
    }
    return bytes;
  }

  long retainedBytes() {
    long bytes = 4L * (rows.length + selected.length);
    for (int column = 0; column < readers.length; column++) {
      ColumnReader reader = readers[column];
      ValueBuffer values = gathered[column];
      bytes +=
          (reader == null ? 0 : reader.retainedBytes())
              + (values == null ? 0 : values.retainedBytes());
    }
    return bytes;
  }

  private Vector gather(int column, ColumnReader reader, Selection selection) throws IOException {
    int place = schema.placeOf(columns.get(column).name());
    ValueBuffer values = gathered[column];
    if (values == null) {
      values = new ValueBuffer(schema.storedType(place));
      gathered[column] = values;
    }
    values.clear();
    int[] inSegments = rowsOf(selection);
    for (int from = 0, piece = 0; from < selection.size(); piece++) {
      int to = from;
      while (to < selection.size() && selection.row(to) < ends[piece]) {
        to++;
      }
      if (from < to) {
        reader.in(segments.get(piece)).appendRows(inSegments, from, to, values);
        if (from == 0) {
          values.expect(selection.size());
        }
      }
      from = to;
    }
    return values.vector();
  }

  private Vector rowIds(Selection selection) {
    int[] inSegments = rowsOf(selection);
    long[] ids = new long[selection.size()];
    for (int i = 0, piece = 0; i < ids.length; i++) {
      while (piece + 1 < segments.size() && selection.row(i) >= ends[piece]) {
        piece++;
      }
      ids[i] = (segments.get(piece).ref().id() << SegmentRef.ROW_BITS) | inSegments[i];
    }
    return new LongVector(Type.BIGINT, ids.length, ids, null);
  }

  /** The selected rows' places in their segments. */
  private int[] rowsOf(Selection selection) {
    if (rangesSize == 0 && selection.isPrefix()) {
      return rows;
    }
    int size = selection.size();
    selected = selected.length < size ? new int[count] : selected;
    int[] chosen = selection.rows();
    if (rangesSize > 0) {
      for (int range = 0, before = 0, from = 0; from < size; range += 2) {
        int shift = ranges[range] - before;
        before += ranges[range + 1] - ranges[range];
        int found = Arrays.binarySearch(chosen, from, size, before);
        int to = found >= 0 ? found : -found - 1;
        for (int i = from; i < to; i++) {
          selected[i] = chosen[i] + shift;
        }
        from = to;
      }
    } else {
      for (int i = 0; i < size; i++) {
        selected[i] = rows[chosen[i]];
      }
    }
    return selected;
  }
}
