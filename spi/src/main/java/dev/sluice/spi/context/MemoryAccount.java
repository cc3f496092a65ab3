package dev.sluice.spi.context;

import dev.sluice.spi.SluiceException;

/**
 * One holder's share of a statement's memory. Used by one thread at a time.
 *
 * @since 14.0
 */
public interface MemoryAccount extends AutoCloseable {
  /**
   * States how many bytes the holder has now, or is about to allocate in all.
   *
   * @throws SluiceException if that takes the statement past its limit
   */
  void set(long bytes);

  /** Gives everything back. */
  @Override
  default void close() {
    set(0);
  }
}
