package dev.sluice.spi.context;

/**
 * The names of counters that mean the same for every connector. A connector may add its own.
 *
 * @since 14.0
 */
public final class Counters {
  /** Directory entries that were listed. */
  public static final String FILES_LISTED = "FilesListed";

  /** Requests to a metadata service. */
  public static final String METASTORE_CALLS = "MetastoreCalls";

  /** Bytes read from storage, before decompression. */
  public static final String SCAN_BYTES = "ScanBytes";

  /** Rows that a runtime filter removed. */
  public static final String ROWS_RUNTIME_FILTERED = "RowsRuntimeFiltered";

  private Counters() {}
}
