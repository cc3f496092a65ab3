package dev.sluice.spi.context;

import dev.sluice.spi.predicate.Predicate;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a host lends to a connector for one scan. Its counters go to that scan's profile. Safe for
 * any thread, and valid until the scan's last source and scanner have closed.
 *
 * @since 14.0
 */
public interface ScanContext extends StatementContext {
  /** About how many scanners will run at once, for choosing the size of splits. */
  int parallelism();

  /**
   * The filters from joins that have arrived so far, on the request's columns. The list only grows,
   * so a change of size means news. Skipping rows that fail them is optional.
   */
  List<Predicate> runtimeFilters();

  /** The cache through which to read remote files. */
  FileCache fileCache();

  /**
   * State that this scan's sources and scanners in this JVM share, such as a pool of buffers. The
   * first call for a type makes the value. If it is {@link AutoCloseable}, the host closes it after
   * the last scanner.
   */
  <T> T shared(Class<T> type, Supplier<? extends T> factory);
}
