package dev.sluice.hive.metastore;

import java.util.NavigableSet;

/**
 * The transactions, or the writes to one table, that had committed at one moment.
 *
 * @param highest the last id given out
 */
public record ValidIds(long highest, NavigableSet<Long> open, NavigableSet<Long> aborted) {
  public boolean isCommitted(long id) {
    return id <= highest && !open.contains(id) && !aborted.contains(id);
  }

  /** Whether every id up to this one has committed or aborted. */
  public boolean isSettledUpTo(long id) {
    return id <= highest && open.floor(id) == null;
  }

  /** How many of the ids from {@code first} to {@code last} have committed. */
  public long countCommitted(long first, long last) {
    long end = Math.min(last, highest);
    return end < first
        ? 0
        : end
            - first
            + 1
            - open.subSet(first, true, end, true).size()
            - aborted.subSet(first, true, end, true).size();
  }
}
