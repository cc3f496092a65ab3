package dev.sluice.loader;

import dev.sluice.spi.Connector;
import dev.sluice.spi.config.Property;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One statement's hold on a catalog's connector. A reload leaves the connector and its classes as
 * they are until the lease is closed.
 */
public final class Lease implements AutoCloseable {
  private final AtomicReference<@Nullable OpenConnector> held;

  Lease(OpenConnector open) {
    held = new AtomicReference<>(open);
  }

  /** The connector. Its catalog closes it, not the holder. */
  public Connector connector() {
    return open().connector;
  }

  /** A number that changes when the plugin is reloaded, for keys of caches. */
  public long generation() {
    return open().generation.number();
  }

  /** The session settings that the connector's plugin declares. */
  public List<Property<?>> settings() {
    return open().generation.settings();
  }

  /**
   * Lets go, after the statement's scans, writes and scope have closed. Further calls do nothing.
   */
  @Override
  public void close() {
    OpenConnector open = held.getAndSet(null);
    if (open != null) {
      open.release();
    }
  }

  private OpenConnector open() {
    OpenConnector open = held.get();
    if (open == null) {
      throw new IllegalStateException("The lease is closed");
    }
    return open;
  }
}
