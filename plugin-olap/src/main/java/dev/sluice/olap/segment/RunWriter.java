package dev.sluice.olap.segment;

import dev.sluice.olap.column.PageWriter;
import dev.sluice.olap.file.BlobWriter;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts one tablet's rows, which come in key order, into the segments of a run. */
public final class RunWriter {
  /** The rows that make a good chunk to append, if they are not wide. */
  public static final int CHUNK_ROWS = 4096;

  private final TableSchema schema;
  private final BlobWriter file;
  private final long budget;
  private final PageWriter pages = new PageWriter();
  private final List<SegmentRef> segments = new ArrayList<>();
  private final Tablet tablet;
  private @Nullable SegmentWriter segment;

  /** A segment ends when it is full, or takes {@code budget} bytes of memory. */
  public RunWriter(TableSchema schema, Tablet tablet, BlobWriter file, long budget) {
    this.schema = schema;
    this.tablet = tablet;
    this.file = file;
    this.budget = budget;
  }

  /** How many rows of some size to handle at once, so that they take about {@code bytes}. */
  public static int chunkRows(long rowBytes, int bytes) {
    return Integer.highestOneBit(
        (int) Math.max(1, Math.min(CHUNK_ROWS, bytes / Math.max(1, rowBytes))));
  }

  /** Appends up to {@link #CHUNK_ROWS} rows, as a stored vector for each column. */
  public void append(List<Vector> columns) throws IOException {
    int count = columns.get(0).size();
    if (count == 0) {
      return;
    }
    if (segment != null
        && (segment.rows() + count > SegmentRef.MAX_ROWS || segment.retainedBytes() >= budget)) {
      endSegment();
    }
    if (segment == null) {
      segment = new SegmentWriter(schema, pages);
    }
    segment.append(columns);
  }

  public long retainedBytes() {
    return segment == null ? 0 : segment.retainedBytes();
  }

  /** The run's segments in order, which can be read once the file is synced. */
  public List<SegmentRef> finish() throws IOException {
    endSegment();
    return segments;
  }

  private void endSegment() throws IOException {
    if (segment != null) {
      segments.add(segment.finish(tablet, file));
      segment = null;
    }
  }
}
