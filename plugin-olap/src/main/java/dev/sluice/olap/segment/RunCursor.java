package dev.sluice.olap.segment;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.data.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Steps through the live rows of a run, a chunk at a time. */
final class RunCursor {
  /** A merge holds a chunk of each of its runs at once. */
  private static final int CHUNK_BYTES = 128 << 10;

  /** The run's place among those being merged. */
  final int place;

  /** The current chunk, as flat vectors, and those of them that are the key. */
  final Vector[] columns;

  final Vector[] key;

  /** The current row of the chunk. */
  int row = -1;

  private final SegmentReader reader;
  private final Iterator<SegmentRef> segments;
  private final List<ColumnReader> readers = new ArrayList<>();
  private @Nullable OpenSegment segment;
  private int chunkStart;
  private int chunkEnd;

  RunCursor(int place, SegmentReader reader, List<SegmentRef> run) {
    this.place = place;
    this.reader = reader;
    segments = run.iterator();
    columns = new Vector[reader.schema().columnCount()];
    key = new Vector[reader.schema().key().size()];
    for (int column = 0; column < columns.length; column++) {
      readers.add(new ColumnReader(reader.schema(), column));
    }
  }

  /** Moves to the next live row, and says whether there is one. */
  boolean advance() throws IOException {
    do {
      if (chunkStart + ++row >= chunkEnd && !nextChunk()) {
        return false;
      }
    } while (requireNonNull(segment).ref().deleted().contains(chunkStart + row));
    return true;
  }

  private boolean nextChunk() throws IOException {
    if (segment == null || chunkEnd == segment.ref().rows()) {
      if (!segments.hasNext()) {
        return false;
      }
      segment = reader.open(segments.next());
      chunkEnd = 0;
    }
    SegmentRef ref = segment.ref();
    chunkStart = chunkEnd;
    chunkEnd =
        Math.min(
            ref.rows(), chunkStart + RunWriter.chunkRows(ref.rawBytes() / ref.rows(), CHUNK_BYTES));
    row = 0;
    for (int column = 0; column < columns.length; column++) {
      columns[column] = readers.get(column).in(segment).readRange(chunkStart, chunkEnd).flatten();
    }
    Arrays.setAll(key, depth -> columns[reader.schema().key().get(depth)]);
    return true;
  }
}
