package dev.sluice.olap.scan;

/** The names of the counters that an OLAP scan adds to its profile. */
public final class OlapCounters {
  /** Tablets that the conjuncts chose. */
  public static final String TABLETS = "TabletNum";

  /** Pairs of a chosen tablet and a key range, if every range went to every one. */
  public static final String KEY_RANGES_BEFORE = "KeyRangesBeforeBucketPrune";

  /** The pairs that were scanned. */
  public static final String KEY_RANGES_AFTER = "KeyRangesAfterBucketPrune";

  /** Segments, or row ranges of segments, that scanners were given. */
  public static final String SEGMENTS = "SegmentsScanned";

  /** Rows that delete bitmaps removed. */
  public static final String ROWS_DELETED = "RowsDelFiltered";

  /** Rows that zone maps removed. */
  public static final String ROWS_ZONE_FILTERED = "RowsZoneMapFiltered";

  private OlapCounters() {}
}
