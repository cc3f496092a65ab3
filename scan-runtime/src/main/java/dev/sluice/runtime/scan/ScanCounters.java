package dev.sluice.runtime.scan;

import dev.sluice.runtime.cache.BlockCache;
import dev.sluice.spi.context.Counters;
import java.util.List;

/**
 * The names in a scan's profile that the runtime keeps. {@link Counters} has the connectors' own.
 */
public final class ScanCounters {
  /** Splits that the connector listed. */
  public static final String SPLITS_GENERATED = "SplitsGenerated";

  /** Splits that were opened. */
  public static final String SPLITS_READ = "SplitsRead";

  /** The most splits that waited for any one backend. */
  public static final String PEAK_QUEUED_SPLITS = "PeakQueuedSplits";

  /** Scanners that ran side by side, each reading splits in turn. */
  public static final String NUM_SCANNERS = "NumScanners";

  /** The pool that they ran on: a fact, not a number. */
  public static final String SCANNER_POOL = "ScannerPool";

  /** Rows that the connector yielded, before the runtime's filters. */
  public static final String ROWS_READ = "RowsRead";

  /** Rows that passed the filters. */
  public static final String ROWS_PASSED = "RowsPassed";

  /** The most memory that the statement had held by the end of the step. */
  public static final String PEAK_MEMORY_BYTES = "PeakMemoryBytes";

  /** The time that scanners and their stages spent on threads, summed. */
  public static final String SCANNER_TIME = "ScannerTime";

  /** The time that the consumer waited for batches. */
  public static final String WAIT_TIME = "WaitTime";

  /** The time that the scan waited for runtime filters. */
  public static final String FILTER_WAIT_TIME = "RuntimeFilterWaitTime";

  /** The counters that every scan shows, even at 0. */
  static final List<String> ALWAYS =
      List.of(
          SPLITS_GENERATED,
          SPLITS_READ,
          PEAK_QUEUED_SPLITS,
          Counters.FILES_LISTED,
          Counters.METASTORE_CALLS,
          NUM_SCANNERS,
          ROWS_READ,
          Counters.ROWS_RUNTIME_FILTERED,
          ROWS_PASSED,
          Counters.SCAN_BYTES,
          BlockCache.BYTES_FROM_CACHE,
          BlockCache.BYTES_FROM_REMOTE);

  private ScanCounters() {}
}
