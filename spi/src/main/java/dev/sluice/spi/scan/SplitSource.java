package dev.sluice.spi.scan;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * Lists a scan's splits as the host pulls them, so a connector needs no threads and a {@code LIMIT}
 * lists little.
 *
 * <p>Calls may come from different threads, never at once. The host stops after the end or a
 * failure, or earlier, and always calls {@link #close()} exactly once.
 *
 * @since 14.0
 */
public interface SplitSource extends AutoCloseable {
  /** A source of splits that are known already, or are cheap to make one by one. */
  static SplitSource of(Iterable<? extends Split> splits) {
    Iterator<? extends Split> rest = splits.iterator();
    return () ->
        rest.hasNext() ? Optional.of(SplitBatch.of(List.of(rest.next()))) : Optional.empty();
  }

  /**
   * The next splits or child sources, or nothing at the end. An empty batch is not the end: it lets
   * the host cancel a long search.
   */
  Optional<SplitBatch> next() throws IOException;

  /**
   * Replaces the batch hint for the calls that follow. The host gives a child source its first hint
   * this way, and raises the small hint of a {@code LIMIT} that needs more rows.
   *
   * @param batchHint at least 1
   * @since 15.0
   */
  default void setBatchHint(int batchHint) {}

  @Override
  default void close() throws IOException {}
}
