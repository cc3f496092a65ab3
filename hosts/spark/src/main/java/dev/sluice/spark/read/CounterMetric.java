package dev.sluice.spark.read;

import dev.sluice.runtime.cache.BlockCache;
import dev.sluice.runtime.profile.Profile;
import dev.sluice.runtime.scan.ScanCounters;
import dev.sluice.spark.statement.CatalogSpec;
import dev.sluice.spi.context.Counters;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** A scan counter as a Spark SQL metric. */
public final class CounterMetric extends CustomSumMetric {
  /** Spark needs the names before a scan runs, so a catalog has to name any others. */
  private static final List<String> NAMES =
      List.of(
          ScanCounters.SPLITS_GENERATED,
          ScanCounters.SPLITS_READ,
          Counters.FILES_LISTED,
          Counters.METASTORE_CALLS,
          ScanCounters.ROWS_READ,
          ScanCounters.ROWS_PASSED,
          Counters.SCAN_BYTES,
          BlockCache.BYTES_FROM_CACHE,
          BlockCache.BYTES_FROM_REMOTE,
          "RowGroupsSkipped",
          "RowsPageIndexFiltered",
          "ValuesUnparsable",
          "SegmentsScanned",
          "RowsZoneMapFiltered",
          "TabletNum",
          "KeyRangesBeforeBucketPrune",
          "KeyRangesAfterBucketPrune",
          "RowsDelFiltered",
          "RowsBitmapIndexFiltered",
          "RowsInvertedIndexFiltered");

  private record Reading(String name, long value) implements CustomTaskMetric {}

  private final String name;

  /** For Spark's listener, which makes one by reflection only to add values up. */
  public CounterMetric() {
    this("");
  }

  private CounterMetric(String name) {
    this.name = name;
  }

  static CustomMetric[] all(CatalogSpec catalog) {
    return names(catalog).map(CounterMetric::new).toArray(CustomMetric[]::new);
  }

  static CustomTaskMetric[] read(CatalogSpec catalog, Profile profile) {
    return names(catalog)
        .map(counter -> new Reading(counter, profile.total(counter)))
        .toArray(CustomTaskMetric[]::new);
  }

  private static Stream<String> names(CatalogSpec catalog) {
    return Stream.concat(NAMES.stream(), catalog.counters().stream()).distinct();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String description() {
    return name;
  }
}
