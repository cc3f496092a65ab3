package dev.sluice.spi;

import dev.sluice.spi.config.Property;
import dev.sluice.spi.context.ConnectorContext;
import dev.sluice.spi.context.StatementContext;
import java.io.IOException;
import java.util.List;

/**
 * A plugin's entry point, found through {@link java.util.ServiceLoader}. The host makes one
 * instance and calls it from any thread. Only {@link #create} may touch the outside world.
 *
 * @since 14.0
 */
public interface ConnectorProvider {
  /** The name that catalogs give as {@code connector.name}. It matches {@code [a-z][a-z0-9_-]*}. */
  String name();

  /** The keys that a catalog may set. The host refuses any other. */
  default List<Property<?>> catalogProperties() {
    return List.of();
  }

  /** The session settings that this connector reads from {@link StatementContext#settings()}. */
  default List<Property<?>> settings() {
    return List.of();
  }

  /**
   * Opens one catalog, on its first use. After a failure the host calls again at the next use.
   * Other connectors, in this JVM or another, may have the same catalog open. The host closes the
   * connector.
   */
  Connector create(ConnectorContext context) throws IOException;
}
