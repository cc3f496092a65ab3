package dev.sluice.spi.write;

import dev.sluice.spi.Connector;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.util.List;

/**
 * One statement's change to one table, held by the coordinator.
 *
 * <p>The host opens any number of {@link Writer}s from the handle, in any JVM. After they have
 * closed it calls {@link #commit} or {@link #abort}, and also {@code abort} after a failed commit.
 * Calls may come from different threads, never at once, and all before the statement's scope
 * closes.
 *
 * @since 14.0
 */
public interface Write {
  /** What {@link Connector#openWriter} needs, with no secrets. */
  byte[] handle() throws IOException;

  /**
   * Makes the rows of these fragments visible and durable, and discards all else that was staged,
   * such as the work of a retried task. Where rows replace each other, later fragments win.
   *
   * @throws SluiceException of kind {@code CONFLICT} if a row that this write deletes or updates
   *     has changed since the statement read it
   */
  void commit(List<byte[]> fragments) throws IOException;

  /** Discards everything that was staged. */
  void abort() throws IOException;
}
