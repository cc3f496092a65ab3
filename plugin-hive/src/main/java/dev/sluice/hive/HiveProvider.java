package dev.sluice.hive;

import dev.sluice.hive.files.Stores;
import dev.sluice.hive.metastore.MetastoreService;
import dev.sluice.hive.metastore.embedded.EmbeddedService;
import dev.sluice.hive.metastore.thrift.ThriftService;
import dev.sluice.hive.split.SplitRules;
import dev.sluice.hive.table.TableCache;
import dev.sluice.spi.Connector;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.ConnectorContext;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Provides the connector {@code hive}. */
public final class HiveProvider implements ConnectorProvider {
  @Override
  public String name() {
    return "hive";
  }

  @Override
  public List<Property<?>> catalogProperties() {
    return CatalogKeys.ALL;
  }

  @Override
  public List<Property<?>> settings() {
    return List.of(SplitRules.FILE_SPLIT_SIZE);
  }

  @Override
  public Connector create(ConnectorContext context) throws IOException {
    PropertyValues keys = context.properties();
    Stores stores =
        new Stores(keys, keys.find(CatalogKeys.CONFIG_RESOURCES).orElse(List.of()), user(keys));
    return new HiveConnector(
        metastore(keys, stores),
        stores,
        new TableCache(context.clock(), Duration.ofSeconds(keys.get(CatalogKeys.TABLE_CACHE))));
  }

  private static MetastoreService metastore(PropertyValues keys, Stores stores) throws IOException {
    Optional<String> uris = keys.find(CatalogKeys.METASTORE_URIS);
    if (uris.isPresent()) {
      return new ThriftService(
          uris.get(),
          keys.get(CatalogKeys.METASTORE_TIMEOUT),
          keys.get(CatalogKeys.METASTORE_RETRIES),
          user(keys),
          keys.find(CatalogKeys.WAREHOUSE).map(Location::parse));
    }
    Location warehouse = Location.parse(keys.get(CatalogKeys.WAREHOUSE));
    Location directory =
        keys.find(CatalogKeys.METASTORE_DIR)
            .map(Location::parse)
            .orElse(warehouse.child(".metastore"));
    if (!directory.isLocal()) {
      throw SluiceException.userError(
          "The embedded metastore cannot live in %s: it needs a file system with locks. Set %s to a local directory, or set %s."
              .formatted(directory, CatalogKeys.METASTORE_DIR, CatalogKeys.METASTORE_URIS));
    }
    return new EmbeddedService(directory.toPath(), warehouse, stores);
  }

  private static String user(PropertyValues keys) {
    return keys.find(CatalogKeys.USER).orElseGet(() -> System.getProperty("user.name"));
  }
}
