package dev.sluice.spi.context;

import dev.sluice.spi.config.PropertyValues;

/**
 * What a host lends to a connector for one statement, and no longer. Safe for any thread.
 *
 * @since 14.0
 */
public interface StatementContext {
  /** The name of the user who runs the statement. */
  String user();

  /** The session's settings as they were when the statement began. */
  PropertyValues settings();

  /**
   * Adds to a counter of the profile, such as one of {@link Counters}. Call it once per batch or
   * file.
   */
  void count(String counter, long amount);

  /**
   * Opens an account for buffers that count against the statement's memory limit. The caller closes
   * it.
   */
  MemoryAccount memory(String holder);

  /** Starts a tracing span around some slow work. It costs nothing unless the host traces. */
  Span span(String name);

  /** Tells the user of something suspect that does not fail the statement. */
  void warn(String message);
}
