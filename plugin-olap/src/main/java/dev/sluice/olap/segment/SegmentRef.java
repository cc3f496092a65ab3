package dev.sluice.olap.segment;

import dev.sluice.olap.column.StoredOrder;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.file.Extent;
import dev.sluice.olap.file.FileNames;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.spi.data.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.roaringbitmap.RoaringBitmap;

/**
 * A segment as one version of its table sees it.
 *
 * @param id unique within the table; 0 until the segment is committed
 * @param run shared by the segments that one flush or merge cut from a single sorted sequence
 * @param rawBytes the size of the values before compression
 * @param indexes by {@link TableSchema#signature}
 * @param bounds the first and last stored value of the leading key column, or no rows if unknown
 * @param deleted never changed, once it is in this record
 */
public record SegmentRef(
    long id,
    long run,
    Tablet tablet,
    int rows,
    long rawBytes,
    Extent extent,
    Map<String, Extent> indexes,
    Vector bounds,
    RoaringBitmap deleted) {
  /** The low bits of a row id, which hold the row's place in its segment. */
  public static final int ROW_BITS = 20;

  public static final int MAX_ROWS = 1 << ROW_BITS;

  public int liveRows() {
    return rows - deleted.getCardinality();
  }

  /** The segment's own extent, then those of its indexes. */
  public List<Extent> extents() {
    List<Extent> extents = new ArrayList<>(1 + indexes.size());
    extents.add(extent);
    extents.addAll(indexes.values());
    return extents;
  }

  /** The data file of each extent that lies in one. */
  public List<String> files() {
    List<String> files = new ArrayList<>(1 + indexes.size());
    for (Extent part : extents()) {
      if (part.held() == null) {
        files.add(part.file());
      }
    }
    return files;
  }

  public boolean isCold() {
    return FileNames.isCold(extent.file());
  }

  /** False only if this segment and another share no key. */
  public boolean mayOverlap(SegmentRef other) {
    return bounds.size() == 0
        || other.bounds.size() == 0
        || (StoredOrder.compare(bounds, 0, other.bounds, 1) <= 0
            && StoredOrder.compare(other.bounds, 0, bounds, 1) <= 0);
  }

  public SegmentRef withIds(long newId, long newRun) {
    return new SegmentRef(newId, newRun, tablet, rows, rawBytes, extent, indexes, bounds, deleted);
  }

  public SegmentRef withIndexes(Map<String, Extent> built) {
    return new SegmentRef(
        id, run, tablet, rows, rawBytes, extent, Map.copyOf(built), bounds, deleted);
  }

  /** This segment with those of its extents that have a new place moved there. */
  public SegmentRef moved(UnaryOperator<Extent> move) {
    Map<String, Extent> moved = new HashMap<>(indexes);
    moved.replaceAll((signature, index) -> move.apply(index));
    return new SegmentRef(
        id, run, tablet, rows, rawBytes, move.apply(extent), Map.copyOf(moved), bounds, deleted);
  }

  /** This segment with some more rows deleted. */
  public SegmentRef deleting(RoaringBitmap more) {
    if (more.isEmpty()) {
      return this;
    }
    Decoder.check(
        Integer.compareUnsigned(more.last(), rows) < 0,
        "a deleted row is past the end of its segment");
    RoaringBitmap all = RoaringBitmap.or(deleted, more);
    all.runOptimize();
    return new SegmentRef(id, run, tablet, rows, rawBytes, extent, indexes, bounds, all);
  }
}
