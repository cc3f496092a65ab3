package dev.sluice.olap.scan;

import dev.sluice.spi.config.Property;
import java.util.List;

/** The session settings that shape a scan. None of them changes an answer. */
public final class ScanSettings {
  public static final Property<Boolean> BUCKET_PRUNE =
      Property.bool(
              "enable_scan_key_bucket_prune", "Whether each point key goes to its own bucket only.")
          .withDefault(true);
  public static final Property<Integer> MAX_SCAN_KEYS =
      Property.integer(
              "max_scan_key_num",
              "Above this many, point keys coalesce into a range.",
              1,
              10_000_000)
          .withDefault(100_000);
  public static final Property<Boolean> PARALLEL_SCAN =
      Property.bool("enable_parallel_scan", "Whether a tablet may be split among scanners.")
          .withDefault(true);
  public static final Property<String> PARALLEL_STRATEGY =
      Property.choice(
              "parallel_scan_strategy",
              "Whether a tablet is split at any row, or only between segments.",
              List.of("rows", "segments"))
          .withDefault("rows");
  public static final Property<Integer> MIN_ROWS_PER_SCANNER =
      Property.integer(
              "parallel_scan_min_rows_per_scanner",
              "The fewest rows that are worth a scanner of their own.",
              1,
              Integer.MAX_VALUE)
          .withDefault(65_536);

  public static final List<Property<?>> ALL =
      List.of(BUCKET_PRUNE, MAX_SCAN_KEYS, PARALLEL_SCAN, PARALLEL_STRATEGY, MIN_ROWS_PER_SCANNER);

  private ScanSettings() {}
}
