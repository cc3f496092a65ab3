package dev.sluice.olap.scan;

import dev.sluice.olap.catalog.Manifest;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.olap.segment.ZoneMap;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lists a scan's splits tablet by tablet. Large segments are cut and small ones are packed, so that
 * each split is about as much work as the next.
 */
final class TabletSplits implements SplitSource {
  /** Work is counted in rows scanned. Looking up a key takes about as long as this many. */
  private static final int KEY_COST = 256;

  /** A key range that is not a single row is taken to hold one row of a segment in this many. */
  private static final int RANGE_SHARE = 16;

  private static final int SPLITS_PER_SCANNER = 4;
  private static final int MAX_SPLIT_ROWS = 1 << 19;

  private final Manifest manifest;
  private final TabletPlan plan;
  private final ScanContext context;
  private final Iterator<Tablet> tablets;
  private final boolean runtimeFiltered;
  private final boolean parallel;
  private final boolean cutsSegments;
  private final long splitCost;
  private final long packedCost;
  private Iterator<SegmentRef> segments = Collections.emptyIterator();
  private @Nullable KeyRanges ranges;
  private List<OlapSplit.Part> parts = new ArrayList<>();
  private long cost;
  private long rowsListed;
  private int batchHint;
  private boolean ended;

  /**
   * With {@code indexed}, segments stay whole, since each piece would consult the indexes again. No
   * more segments are packed together than hold {@code wantedRows}.
   */
  TabletSplits(
      Manifest manifest,
      TabletPlan plan,
      boolean indexed,
      long wantedRows,
      ScanContext context,
      int batchHint) {
    this.manifest = manifest;
    this.plan = plan;
    this.context = context;
    this.batchHint = batchHint;
    tablets = plan.tablets();
    runtimeFiltered = plan.isNarrowedByAny(context.runtimeFilters());
    PropertyValues settings = context.settings();
    parallel = settings.get(ScanSettings.PARALLEL_SCAN);
    cutsSegments =
        parallel && !indexed && settings.get(ScanSettings.PARALLEL_STRATEGY).equals("rows");
    long share =
        plan.ranges != null
            ? 0
            : manifest.liveRows()
                / ((long) SPLITS_PER_SCANNER * Math.max(1, context.parallelism()));
    splitCost =
        Math.max(settings.get(ScanSettings.MIN_ROWS_PER_SCANNER), Math.min(MAX_SPLIT_ROWS, share));
    packedCost = Math.min(splitCost, wantedRows);
    context.count(OlapCounters.TABLETS, plan.tabletCount());
    context.count(OlapCounters.KEY_RANGES_BEFORE, plan.pairsBeforePruning());
    context.count(OlapCounters.KEY_RANGES_AFTER, plan.pairsAfterPruning());
  }

  @Override
  public void setBatchHint(int hint) {
    batchHint = hint;
  }

  @Override
  public Optional<SplitBatch> next() {
    if (ended) {
      return Optional.empty();
    }
    List<Split> splits = new ArrayList<>();
    while (splits.size() < batchHint && (segments.hasNext() || tablets.hasNext())) {
      if (segments.hasNext()) {
        SegmentRef segment = segments.next();
        add(segment, ranges == null ? null : ranges.within(segment.bounds()), splits);
      } else {
        Tablet tablet = tablets.next();
        ranges = plan.rangesOf(tablet);
        segments = manifest.segments(tablet).iterator();
      }
      if (!segments.hasNext()) {
        endSplit(packedCost, splits);
      }
    }
    if (!segments.hasNext() && !tablets.hasNext()) {
      ended = true;
      endSplit(0, splits);
      if (runtimeFiltered) {
        context.count(Counters.ROWS_RUNTIME_FILTERED, manifest.liveRows() - rowsListed);
      }
    }
    return Optional.of(new SplitBatch(splits, List.of()));
  }

  private void add(SegmentRef segment, @Nullable KeyRanges keys, List<Split> splits) {
    if (keys != null && keys.count() == 0) {
      return;
    }
    int rows = segment.rows();
    rowsListed += runtimeFiltered ? segment.liveRows() : 0;
    long scanCost = keys == null ? rows : plan.looksUpSingleRows() ? 0 : rows / RANGE_SHARE;
    int pieces = cutsSegments ? (int) Math.max(1, scanCost / splitCost) : 1;
    int step = (rows + pieces - 1) / pieces;
    if (step > ZoneMap.ZONE_ROWS) {
      step = ZoneMap.zoneCount(step) * ZoneMap.ZONE_ROWS;
    }
    for (int from = 0; from < rows; from += step) {
      parts.add(new OlapSplit.Part(segment, from, Math.min(rows, from + step), keys));
      cost += scanCost / pieces + (keys == null ? 0 : (long) KEY_COST * keys.count());
      if (parallel) {
        endSplit(packedCost, splits);
      }
    }
  }

  private void endSplit(long leastCost, List<Split> splits) {
    if (!parts.isEmpty() && cost >= leastCost) {
      splits.add(
          new OlapSplit(
              manifest.tableId(), manifest.schema(), parts, plan.decided, runtimeFiltered));
      parts = new ArrayList<>();
      cost = 0;
    }
  }
}
