package dev.sluice.hive.format.read;

/** The counters that the readers add to a scan's profile. */
public final class FormatCounters {
  /** Parquet row groups and ORC stripes that statistics or Bloom filters ruled out. */
  public static final String ROW_GROUPS_SKIPPED = "RowGroupsSkipped";

  /** Rows inside the others that Parquet's page index or ORC's row index ruled out. */
  public static final String ROWS_PAGE_INDEX_FILTERED = "RowsPageIndexFiltered";

  /** Fields of text that were read as NULL because they are no value of their type. */
  public static final String VALUES_UNPARSABLE = "ValuesUnparsable";

  private FormatCounters() {}
}
