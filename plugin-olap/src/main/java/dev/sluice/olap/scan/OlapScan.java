package dev.sluice.olap.scan;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.catalog.Manifest;
import dev.sluice.olap.index.IndexEvaluator;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.SplitSource;
import dev.sluice.spi.table.Index;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** A planned read of one version of a table. */
public final class OlapScan implements Scan {
  private static final int DEFAULT_BATCH_HINT = 128;

  private final Manifest manifest;
  private final ScanRequest request;
  private final ScanContext context;

  public OlapScan(Manifest manifest, ScanRequest request, ScanContext context) {
    this.manifest = manifest;
    this.request = request;
    this.context = context;
  }

  @Override
  public SplitSource splits() {
    return splits(DEFAULT_BATCH_HINT);
  }

  /** Runtime filters that have arrived by now choose tablets and keys as conjuncts do. */
  @Override
  public SplitSource splits(int batchHint) {
    List<Predicate> conjuncts = new ArrayList<>(request.conjuncts());
    conjuncts.addAll(context.runtimeFilters());
    boolean indexed = IndexEvaluator.mayApply(conjuncts, manifest.schema().definition().indexes());
    long wantedRows = conjuncts.isEmpty() ? request.limit() : Long.MAX_VALUE;
    return new TabletSplits(manifest, plan(conjuncts), indexed, wantedRows, context, batchHint);
  }

  @Override
  public Locality locality() {
    return manifest.hasColdFiles() ? Locality.REMOTE : Locality.LOCAL;
  }

  @Override
  public Optional<Estimate> estimate() {
    TabletPlan plan = plan(request.conjuncts());
    long rows = 0;
    long bytes = 0;
    for (Iterator<Tablet> tablets = plan.tablets(); tablets.hasNext(); ) {
      for (SegmentRef segment : manifest.segments(tablets.next())) {
        rows += segment.liveRows();
        bytes += segment.rawBytes();
      }
    }
    long found =
        plan.looksUpSingleRows() ? Math.min(rows, requireNonNull(plan.ranges).count()) : rows;
    return Optional.of(new Estimate(found, rows == 0 ? 0 : bytes / rows * found));
  }

  @Override
  public List<String> describe() {
    TableSchema schema = manifest.schema();
    TabletPlan plan = plan(request.conjuncts());
    List<String> lines = new ArrayList<>();
    lines.add(
        "Tablets: "
            + plan.tabletCount()
            + "/"
            + (long) schema.partitions().list().size() * schema.buckets());
    if (plan.ranges != null) {
      lines.add("KeyRanges: " + plan.ranges.count());
    }
    for (Index index : schema.definition().indexes()) {
      if (IndexEvaluator.mayApply(request.conjuncts(), List.of(index))) {
        lines.add("Index: " + index.name());
      }
    }
    return lines;
  }

  private TabletPlan plan(List<Predicate> conjuncts) {
    return new TabletPlan(manifest.schema(), conjuncts, context.settings());
  }
}
