package dev.sluice.olap.scan;

import dev.sluice.olap.schema.BucketHash;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The tablets that a scan reads, and the key ranges of each. Point keys are grouped by the tablet
 * that can hold them before any scanner exists, so a tablet with no keys is never opened.
 */
final class TabletPlan {
  /** The conjuncts that hold for every row within the key ranges. */
  final List<Predicate> decided = new ArrayList<>();

  /** All key ranges, or null if the conjuncts do not bound the key. */
  final @Nullable KeyRanges ranges;

  private final TableSchema schema;
  private final List<Predicate> narrowing = new ArrayList<>();
  private final List<Integer> partitions = new ArrayList<>();
  private final int[] buckets;

  /** The tablets that point keys fall in with the keys of each, or null if they are not points. */
  private final @Nullable Map<Tablet, KeyRanges> routed;

  private final boolean pruned;

  TabletPlan(TableSchema schema, List<Predicate> conjuncts, PropertyValues settings) {
    this.schema = schema;
    pruned = settings.get(ScanSettings.BUCKET_PRUNE);
    for (int index = 0; index < schema.partitions().list().size(); index++) {
      if (schema.partitions().mayMatch(index, conjuncts)) {
        partitions.add(index);
      }
    }
    PointFinder finder =
        new PointFinder(schema, conjuncts, settings.get(ScanSettings.MAX_SCAN_KEYS));
    PointSet prefix = finder.fix(schema.key());
    ranges = keyRanges(prefix, conjuncts);
    narrowing.addAll(decided);
    if (ranges != null
        && !prefix.columns().isEmpty()
        && prefix.columns().containsAll(schema.distribution())) {
      routed = route(ranges);
      buckets = new int[0];
    } else {
      routed = null;
      buckets = chooseBuckets(finder.fix(schema.distribution()));
    }
  }

  long tabletCount() {
    return routed != null ? routed.size() : (long) partitions.size() * buckets.length;
  }

  long pairsBeforePruning() {
    return ranges == null ? 0 : tabletCount() * ranges.count();
  }

  long pairsAfterPruning() {
    if (routed == null || !pruned) {
      return pairsBeforePruning();
    }
    long pairs = 0;
    for (KeyRanges own : routed.values()) {
      pairs += own.count();
    }
    return pairs;
  }

  /** The chosen tablets, listed as they are asked for. */
  Iterator<Tablet> tablets() {
    if (routed != null) {
      return routed.keySet().iterator();
    }
    return LongStream.range(0, tabletCount())
        .mapToObj(
            n ->
                new Tablet(
                    partitionId(partitions.get((int) (n / buckets.length))),
                    buckets[(int) (n % buckets.length)]))
        .iterator();
  }

  /** The ranges to look for in a chosen tablet, or null for all of its rows. */
  @Nullable KeyRanges rangesOf(Tablet tablet) {
    return routed != null && pruned ? routed.get(tablet) : ranges;
  }

  /** Whether the key ranges or the choice of buckets come from one of some predicates. */
  boolean isNarrowedByAny(List<Predicate> predicates) {
    return !Collections.disjoint(narrowing, predicates);
  }

  /** Whether each range is a whole unique key, and so has at most one live row. */
  boolean looksUpSingleRows() {
    return ranges != null && schema.isUnique() && ranges.points().length == schema.key().size();
  }

  private @Nullable KeyRanges keyRanges(PointSet prefix, List<Predicate> conjuncts) {
    int fixed = prefix.columns().size();
    decided.addAll(prefix.decided());
    Optional<KeyRanges.Bound> lower = Optional.empty();
    Optional<KeyRanges.Bound> upper = Optional.empty();
    if (fixed < schema.key().size()) {
      KeyInterval next = new KeyInterval(schema.column(schema.key().get(fixed)), conjuncts);
      decided.addAll(next.decided);
      lower = next.lower();
      upper = next.upper();
    }
    if (fixed == 0 && lower.isEmpty()) {
      return null;
    }
    Vector[] points = prefix.sorted().toArray(Vector[]::new);
    int[] rows = new int[fixed == 0 ? 1 : points[0].size()];
    Arrays.setAll(rows, row -> row);
    return new KeyRanges(points, rows, 0, rows.length, lower, upper);
  }

  private int[] chooseBuckets(PointSet points) {
    if (schema.distribution().isEmpty() || points.columns().size() < schema.distribution().size()) {
      return IntStream.range(0, schema.buckets()).toArray();
    }
    narrowing.addAll(points.decided());
    List<Vector> columns = points.values();
    BitSet chosen = new BitSet();
    Arrays.stream(BucketHash.buckets(schema, columns, columns.get(0).size())).forEach(chosen::set);
    return chosen.stream().toArray();
  }

  private Map<Tablet, KeyRanges> route(KeyRanges all) {
    List<Vector> hashed = new ArrayList<>();
    schema.distribution().forEach(place -> hashed.add(all.points()[schema.key().indexOf(place)]));
    int[] bucketOf = BucketHash.buckets(schema, hashed, all.count());
    // A counting sort by bucket, which keeps each bucket's keys in order.
    int[] ends = new int[schema.buckets() + 1];
    for (int bucket : bucketOf) {
      ends[bucket + 1]++;
    }
    for (int bucket = 1; bucket < ends.length; bucket++) {
      ends[bucket] += ends[bucket - 1];
    }
    int[] grouped = new int[all.count()];
    for (int row = 0; row < grouped.length; row++) {
      grouped[ends[bucketOf[row]]++] = row;
    }
    Map<Tablet, KeyRanges> byTablet = new LinkedHashMap<>();
    for (int bucket = 0, start = 0; bucket < schema.buckets(); start = ends[bucket++]) {
      if (start < ends[bucket]) {
        routeToPartitions(all.only(grouped, start, ends[bucket]), bucket, byTablet);
      }
    }
    return byTablet;
  }

  private void routeToPartitions(KeyRanges own, int bucket, Map<Tablet, KeyRanges> byTablet) {
    int depth = schema.key().indexOf(schema.partitionColumn());
    if (depth < 0 || depth >= own.points().length) {
      partitions.forEach(index -> byTablet.put(new Tablet(partitionId(index), bucket), own));
      return;
    }
    Map<Integer, IntStream.Builder> rows = new TreeMap<>();
    for (int i = own.from(); i < own.to(); i++) {
      int index = schema.partitions().indexOf(own.points()[depth], own.rows()[i]);
      if (Collections.binarySearch(partitions, index) >= 0) {
        rows.computeIfAbsent(index, key -> IntStream.builder()).add(own.rows()[i]);
      }
    }
    rows.forEach(
        (index, builder) -> {
          int[] chosen = builder.build().toArray();
          byTablet.put(new Tablet(partitionId(index), bucket), own.only(chosen, 0, chosen.length));
        });
  }

  private long partitionId(int index) {
    return schema.partitions().list().get(index).id();
  }
}
