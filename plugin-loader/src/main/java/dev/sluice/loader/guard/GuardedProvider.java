package dev.sluice.loader.guard;

import dev.sluice.spi.Connector;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.context.ConnectorContext;
import java.io.IOException;
import java.util.List;

record GuardedProvider(Guard guard, ConnectorProvider provider) implements ConnectorProvider {
  @Override
  public String name() {
    return guard.call("ConnectorProvider.name", provider::name);
  }

  @Override
  public List<Property<?>> catalogProperties() {
    return guard.list("ConnectorProvider.catalogProperties", provider::catalogProperties);
  }

  @Override
  public List<Property<?>> settings() {
    return guard.list("ConnectorProvider.settings", provider::settings);
  }

  @Override
  public Connector create(ConnectorContext context) throws IOException {
    return new GuardedConnector(
        guard, guard.call("ConnectorProvider.create", () -> provider.create(context)));
  }
}
