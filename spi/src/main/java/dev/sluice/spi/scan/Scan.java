package dev.sluice.spi.scan;

import dev.sluice.spi.predicate.Predicate;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * A planned read of a table. It is immutable, and making it lists nothing, so that {@code EXPLAIN}
 * costs the same for any size of table. The host calls it from any thread, until its statement's
 * scope closes.
 *
 * @since 14.0
 */
public interface Scan {
  /**
   * Starts listing the splits, which together hold each row once. The host lists a scan at most
   * once, and closes the source.
   */
  SplitSource splits() throws IOException;

  /**
   * Like {@link #splits()}, for a host that would like about {@code batchHint} splits at a time.
   * Hosts call this one. It stays correct to ignore the hint.
   *
   * @param batchHint at least 1
   * @since 15.0
   */
  default SplitSource splits(int batchHint) throws IOException {
    return splits();
  }

  /**
   * Whether every row from every split passes a conjunct of the request, so that the host need not
   * check it.
   */
  default boolean guarantees(Predicate conjunct) {
    return false;
  }

  /** Whether the splits are the request's sample. If not, the host samples rows itself. */
  default boolean appliesSample() {
    return false;
  }

  /**
   * Whether reading may start before all splits are listed. If not, the host lists them all first.
   */
  default boolean streamsSplits() {
    return true;
  }

  /** Where the data lies, which decides how many threads read it. */
  default Locality locality() {
    return Locality.REMOTE;
  }

  /**
   * The scan's size, if it can be had with a bounded amount of listing. Hosts ask to order joins.
   */
  default Optional<Estimate> estimate() throws IOException {
    return Optional.empty();
  }

  /** Lines for {@code EXPLAIN}, each like {@code "Format: PARQUET"}, with no secrets. */
  default List<String> describe() {
    return List.of();
  }

  /** Where a scan's data lies. */
  enum Locality {
    /** In the connector's own storage on this machine. A thread per core suits it. */
    LOCAL,
    /** In files on a disk of this machine, which may be slow. A thread per core suits it. */
    FILES,
    /** Across a network. It takes many threads to hide the latency. */
    REMOTE
  }

  /** A rough size of what a scan's splits hold, before conjuncts that it cannot judge. */
  record Estimate(long rows, long bytes) {}
}
