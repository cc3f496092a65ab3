package dev.sluice.spi.scan;

import dev.sluice.spi.data.Batch;
import dev.sluice.spi.predicate.Predicate;
import java.io.IOException;
import java.util.Optional;

/**
 * Reads one split.
 *
 * <p>Calls to a scanner and its batches may come from different threads, never at once. The host
 * stops after the end or a failure, or earlier, and always calls {@link #close()} exactly once. It
 * interrupts a call that blocks a cancelled statement.
 *
 * @since 14.0
 */
public interface Scanner extends AutoCloseable {
  /**
   * The next rows, in the request's columns, or nothing at the end. The call ends the validity of
   * the batch before. An empty batch is not the end: it lets the host cancel a long search.
   */
  Optional<Batch> next() throws IOException;

  /**
   * Whether every row of the latest batch passes a conjunct or runtime filter, so that the host
   * need not check it. The host passes the very objects of the request and the context.
   */
  default boolean guarantees(Predicate conjunct) {
    return false;
  }

  @Override
  default void close() throws IOException {}
}
