package dev.sluice.spi.context;

import dev.sluice.spi.config.PropertyValues;
import java.time.Clock;

/**
 * What a host lends to a connector for the life of a catalog. Safe for any thread.
 *
 * @since 14.0
 */
public interface ConnectorContext {
  /** The catalog's name, for messages. */
  String catalog();

  /** The catalog's properties, already checked against the provider's declarations. */
  PropertyValues properties();

  /** The clock for expiry and leases. */
  Clock clock();
}
