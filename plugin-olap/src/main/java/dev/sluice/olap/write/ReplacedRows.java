package dev.sluice.olap.write;

import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.segment.ColumnReader;
import dev.sluice.olap.segment.KeyFinder;
import dev.sluice.olap.segment.OpenSegment;
import dev.sluice.olap.segment.SegmentReader;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Finds the rows of a unique-key table that newer segments replace. */
final class ReplacedRows {
  private static final int CHUNK_ROWS = 1024;

  private final SegmentReader reader;
  private final KeyFinder finder;
  private final List<ColumnReader> keyReaders;

  ReplacedRows(SegmentReader reader) {
    this.reader = reader;
    TableSchema schema = reader.schema();
    finder = new KeyFinder(schema);
    keyReaders = schema.key().stream().map(place -> new ColumnReader(schema, place)).toList();
  }

  /** The rows of a segment whose keys are in one of some newer segments of its tablet. */
  RoaringBitmap in(SegmentRef older, List<SegmentRef> newer) throws IOException {
    RoaringBitmap replaced = new RoaringBitmap();
    for (SegmentRef other : newer) {
      if (other.mayOverlap(older)) {
        // The smaller segment's keys are looked up in the larger.
        boolean olderIsSmaller = older.rows() < other.rows();
        match(
            olderIsSmaller ? older : other,
            olderIsSmaller ? other : older,
            olderIsSmaller,
            replaced);
      }
    }
    return replaced;
  }

  private void match(
      SegmentRef probes, SegmentRef searched, boolean markProbes, RoaringBitmap replaced)
      throws IOException {
    OpenSegment source = reader.open(probes);
    finder.in(reader.open(searched), 0, searched.rows());
    Vector[] keys = new Vector[keyReaders.size()];
    for (int from = 0; from < probes.rows(); from += CHUNK_ROWS) {
      int to = Math.min(probes.rows(), from + CHUNK_ROWS);
      for (int depth = 0; depth < keys.length; depth++) {
        keys[depth] = keyReaders.get(depth).in(source).readRange(from, to).flatten();
      }
      for (int row = from; row < to; row++) {
        if (finder.find(keys, row - from)) {
          replaced.add(markProbes ? row : finder.from());
        }
      }
    }
  }
}
