package dev.sluice.loader;

import dev.sluice.spi.Connector;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.ConnectorContext;
import java.io.IOException;
import java.time.Clock;

/**
 * A catalog's connector on one generation of its plugin. It is held by the catalog and by leases.
 */
final class OpenConnector extends Counted {
  final CatalogConfig config;
  final Generation generation;
  final Connector connector;

  private OpenConnector(CatalogConfig config, Generation generation, Connector connector) {
    this.config = config;
    this.generation = generation;
    this.connector = connector;
  }

  /** Takes over one hold on the generation, also if it fails. */
  static OpenConnector open(
      String catalog, CatalogConfig config, Generation generation, Clock clock) {
    try {
      return config.explaining(
          () -> {
            ConnectorProvider provider = generation.provider(config.connectorName());
            PropertyValues values = config.values(provider.catalogProperties());
            return new OpenConnector(
                config, generation, provider.create(new Context(catalog, values, clock)));
          });
    } catch (RuntimeException e) {
      generation.release();
      throw e;
    }
  }

  @Override
  void dispose() throws IOException {
    try {
      connector.close();
    } finally {
      generation.release();
    }
  }

  @Override
  public String toString() {
    return "a connector of " + generation;
  }

  private record Context(String catalog, PropertyValues properties, Clock clock)
      implements ConnectorContext {}
}
