package dev.sluice.olap.scan;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.index.IndexedRows;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.segment.OpenSegment;
import dev.sluice.olap.segment.RunWriter;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.olap.segment.ZoneMap;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.predicate.Statistics;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * The rows of one segment that a scanner has yet to return, as indexes and zone maps narrow them.
 */
final class SegmentRows {
  private static final int BATCH_BYTES = 1 << 20;

  /** Rows of which at most one in this many is missing are read as ranges, not one by one. */
  private static final int FEW_GAPS = 32;

  private final OpenSegment segment;
  private final TableSchema schema;
  private final List<Predicate> decided;
  private RoaringBitmap rows;
  private int position;
  private int batchRows;

  /** {@code decided} are the predicates that all of the rows are known to pass. */
  SegmentRows(
      OpenSegment segment, TableSchema schema, RoaringBitmap rows, List<Predicate> decided) {
    this.segment = segment;
    this.schema = schema;
    this.rows = rows;
    this.decided = new ArrayList<>(decided);
  }

  List<Predicate> decided() {
    return decided;
  }

  /** Whether a list holds the very object of a predicate. */
  @SuppressWarnings("ReferenceEquality")
  static boolean holds(List<Predicate> predicates, Predicate wanted) {
    for (Predicate predicate : predicates) {
      if (predicate == wanted) {
        return true;
      }
    }
    return false;
  }

  /** Those of some predicates that the rows are not known to pass. */
  List<Predicate> undecided(List<Predicate> predicates) {
    List<Predicate> left = new ArrayList<>(predicates);
    left.removeIf(predicate -> holds(decided, predicate));
    return left;
  }

  void keep(IndexedRows indexed) {
    rows = indexed.rows();
    decided.addAll(indexed.decided());
  }

  /** Drops the zones in which no row can pass some predicates, and returns how many rows went. */
  long applyZoneMaps(List<Predicate> predicates) throws IOException {
    rows.remove(0L, position);
    long before = rows.getLongCardinality();
    for (Predicate predicate : undecided(predicates)) {
      if (!rows.isEmpty() && !predicate.columns().contains(TableSchema.ROW_ID)) {
        applyZoneMaps(predicate);
      }
    }
    return before - rows.getLongCardinality();
  }

  /**
   * Fills an empty batch with the next rows, if there are any.
   *
   * @param countOnly whether no column is expected to be loaded
   */
  boolean fill(SegmentBatch batch, ScanRequest request, boolean countOnly) throws IOException {
    int first = (int) rows.nextValue(position);
    if (first < 0) {
      return false;
    } else if (countOnly && position == 0) {
      batch.setCount(segment, rows);
      position = SegmentRef.MAX_ROWS;
      return true;
    }
    if (batchRows == 0) {
      batchRows = batchRows(request);
    }
    int end = Math.min(rows.last() + 1, (first / batchRows + 1) * batchRows);
    if (rows.contains((long) first, end)) {
      batch.addRange(segment, first, end);
      position = end;
    } else if (rows.rangeCardinality(first, end) >= end - first - (end - first) / FEW_GAPS) {
      for (long from = first; from >= 0 && from < end; from = rows.nextValue(position)) {
        position = (int) Math.min(end, rows.nextAbsentValue((int) from));
        batch.addRange(segment, (int) from, position);
      }
    } else {
      position =
          batch.setRows(segment, rows, first, Math.min(batchRows, rows.getCardinality())) + 1;
    }
    return true;
  }

  private int batchRows(ScanRequest request) throws IOException {
    long rowBytes = 0;
    for (Column column : request.columns()) {

      rowBytes +=
          column.equals(TableSchema.ROW_ID) ? 0 : segment.rowBytes(schema.placeOf(column.name()));
    }
    int fitting = RunWriter.chunkRows(rowBytes, BATCH_BYTES);
    return request.conjuncts().isEmpty()
        ? (int) Math.max(1, Math.min(fitting, request.limit()))
        : fitting;
  }

  private void applyZoneMaps(Predicate predicate) throws IOException {
    Map<String, ZoneMap> maps = new HashMap<>();
    for (Column column : predicate.columns()) {
      maps.put(column.name(), segment.zones(schema.placeOf(column.name())));
    }
    Statistics whole = column -> requireNonNull(maps.get(column.name())).whole();
    if (whole.allMatch(predicate)) {
      decided.add(predicate);
      return;
    } else if (!whole.mayMatch(predicate)) {
      rows.clear();
      return;
    }
    for (long row = rows.nextValue(0); row >= 0; ) {
      int zone = (int) (row / ZoneMap.ZONE_ROWS);
      long end = (zone + 1L) * ZoneMap.ZONE_ROWS;
      Statistics statistics = column -> requireNonNull(maps.get(column.name())).zone(zone);
      if (!statistics.mayMatch(predicate)) {
        rows.remove(row, end);
      }
      row = rows.nextValue((int) end);
    }
  }
}
