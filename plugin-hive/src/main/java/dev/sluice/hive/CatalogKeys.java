package dev.sluice.hive;

import dev.sluice.spi.config.Property;
import dev.sluice.storage.FileStores;
import java.util.List;
import java.util.stream.Stream;

/** The keys of a Hive catalog. */
final class CatalogKeys {
  static final Property<String> WAREHOUSE =
      Property.location(
          "hive.warehouse.dir",
          "The directory of new schemas, and of the embedded metastore unless hive.metastore.uris names a server.");
  static final Property<String> METASTORE_URIS =
      Property.string(
          "hive.metastore.uris", "The thrift://HOST:PORT of each server, separated by commas.");
  static final Property<String> METASTORE_DIR =
      Property.location(
          "hive.metastore.dir",
          "A local directory for the embedded metastore, outside the warehouse.");
  static final Property<Integer> METASTORE_TIMEOUT =
      Property.integer(
              "hive.metastore.timeout-ms",
              "How long to wait for a server to connect or reply.",
              1,
              Integer.MAX_VALUE)
          .withDefault(30_000);
  static final Property<Integer> METASTORE_RETRIES =
      Property.integer(
              "hive.metastore.retries",
              "How often to repeat a read after every server has failed it once.",
              0,
              100)
          .withDefault(3);
  static final Property<Integer> TABLE_CACHE =
      Property.integer(
              "hive.table-cache-seconds",
              "How long a table's definition is reused; 0 asks for each statement.",
              0,
              86_400)
          .withDefault(10);
  static final Property<List<String>> CONFIG_RESOURCES =
      Property.locations(
          "hive.config.resources",
          "Hadoop's configuration files, such as core-site.xml, separated by commas.");
  static final Property<String> USER =
      Property.string(
          "hive.user", "The user that the metastore and HDFS see; by default, the process's.");

  static final List<Property<?>> ALL =
      Stream.concat(
              Stream.<Property<?>>of(
                  WAREHOUSE,
                  METASTORE_URIS,
                  METASTORE_DIR,
                  METASTORE_TIMEOUT,
                  METASTORE_RETRIES,
                  TABLE_CACHE,
                  CONFIG_RESOURCES,
                  USER),
              FileStores.PROPERTIES.stream())
          .toList();

  private CatalogKeys() {}
}
