package dev.sluice.hive.metastore.embedded;

import dev.sluice.hive.files.Stores;
import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.MetastoreErrors;
import dev.sluice.hive.metastore.PartitionInfo;
import dev.sluice.hive.metastore.PartitionNames;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.hive.metastore.ValidIds;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.table.TableName;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** The embedded metastore's calls. Every partition has its table's format and columns. */
final class EmbeddedMetastore implements Metastore {
  private final MetastoreDirectory directory;
  private final Locations locations;
  private final Function<Path, PartitionLog> logs;
  private final Stores stores;
  private final StatementContext context;

  EmbeddedMetastore(
      MetastoreDirectory directory,
      Locations locations,
      Function<Path, PartitionLog> logs,
      Stores stores,
      StatementContext context) {
    this.directory = directory;
    this.locations = locations;
    this.logs = logs;
    this.stores = stores;
    this.context = context;
  }

  @Override
  public List<String> schemas() throws IOException {
    try (Span call = call("schemas")) {
      return directory.schemas();
    }
  }

  @Override
  public Optional<Location> schemaLocation(String schema) {
    try (Span call = call("schema")) {
      return exists(schema)
          ? Optional.of(locations.warehouse().child(schema + ".db"))
          : Optional.empty();
    }
  }

  @Override
  public void createSchema(String schema) throws IOException {
    MetastoreDirectory.checkPossible(directory.schema(schema), schema);
    change(
        "createSchema",
        () -> {
          if (exists(schema)) {
            throw MetastoreErrors.schemaExists(schema);
          }
          directory.createSchema(schema);
        });
  }

  @Override
  public void dropSchema(String schema) throws IOException {
    change(
        "dropSchema",
        () -> {
          requireSchema(schema);
          if (!directory.tables(schema).isEmpty()) {
            throw MetastoreErrors.schemaNotEmpty(schema);
          }
          directory.deleteSchema(schema);
        });
  }

  @Override
  public List<String> tables(String schema) throws IOException {
    try (Span call = call("tables")) {
      requireSchema(schema);
      return directory.tables(schema);
    }
  }

  @Override
  public Optional<TableInfo> table(TableName name) throws IOException {
    try (Span call = call("table")) {
      return read(name).map(TableFile::table);
    }
  }

  @Override
  public void createTable(TableInfo table) throws IOException {
    MetastoreDirectory.checkPossible(directory.table(table.name()), table.name().table());
    change(
        "createTable",
        () -> {
          requireSchema(table.name().schema());
          if (Files.exists(directory.table(table.name()))) {
            throw MetastoreErrors.tableExists(table.name());
          }
          TableFile file = new TableFile(UUID.randomUUID().toString(), table);
          String text = file.text(locations);
          if (table.isPartitioned()) {
            directory.write(directory.partitions(file.id()), "");
          }
          directory.write(directory.table(table.name()), text);
        });
  }

  @Override
  public void dropTable(TableInfo table, boolean deleteFiles) throws IOException {
    change(
        "dropTable",
        () -> {
          TableFile file = require(table.name());
          Files.delete(directory.table(table.name()));
          Files.deleteIfExists(directory.partitions(file.id()));
          // Another process may have put an external table in its place since it was looked up.
          if (deleteFiles && file.table().ownsFiles()) {
            deleteTree(file.table().directory());
          }
        });
  }

  @Override
  public List<String> partitionNames(TableInfo table, List<String> values, int limit)
      throws IOException {
    try (Span call = call("partitionNames")) {
      int known = values.contains("") ? values.indexOf("") : values.size();
      String prefix = PartitionNames.of(table.partitionColumns().subList(0, known), values);
      return log(table).names(known == 0 || known == values.size() ? prefix : prefix + "/", limit);
    }
  }

  /** Names are kept in order, so only leading values help. */
  @Override
  public List<String> usableValues(List<String> values) {
    List<String> leading = new ArrayList<>(values);
    if (values.contains("")) {
      Collections.fill(leading.subList(values.indexOf(""), values.size()), "");
    }
    return leading;
  }

  @Override
  public List<PartitionInfo> partitions(TableInfo table, List<String> names) throws IOException {
    try (Span call = call("partitions")) {
      Location usual = table.directory();
      List<PartitionInfo> partitions = new ArrayList<>();
      log(table)
          .find(names)
          .forEach(
              (name, stored) ->
                  partitions.add(
                      new PartitionInfo(
                          PartitionNames.values(name),
                          stored.isEmpty() ? usual.resolve(name) : locations.load(stored),
                          table.storage())));
      return partitions;
    }
  }

  @Override
  public void addPartitions(TableInfo table, List<PartitionInfo> partitions) throws IOException {
    Location usual = table.directory();
    Map<String, String> added = new LinkedHashMap<>();
    for (PartitionInfo partition : partitions) {
      String name = partition.name(table);
      Location location = partition.location();
      added.put(name, location.equals(usual.resolve(name)) ? "" : locations.store(location));
    }
    change(
        "addPartitions",
        () -> {
          PartitionLog log = log(table);
          if (!log.find(added.keySet()).isEmpty()) {
            throw MetastoreErrors.partitionExists(table, partitions);
          }
          log.add(added);
        });
  }

  @Override
  public void dropPartition(TableInfo table, PartitionInfo partition, boolean deleteFiles)
      throws IOException {
    change(
        "dropPartition",
        () -> {
          log(table).drop(partition.name(table));
          if (deleteFiles) {
            deleteTree(partition.location());
          }
        });
  }

  @Override
  public void outdateStatistics(TableInfo table, List<String> partitionNames) {
    // This metastore keeps none.
  }

  @Override
  public ValidIds transactions(TableName table) {
    throw MetastoreErrors.noTransactions(
        table, "the embedded metastore has no transaction manager");
  }

  @Override
  public ValidIds writes(TableName table, ValidIds transactions) {
    return transactions(table);
  }

  private boolean exists(String schema) {
    return Files.isDirectory(directory.schema(schema));
  }

  private void requireSchema(String schema) {
    if (!exists(schema)) {
      throw MetastoreErrors.noSchema(schema);
    }
  }

  private Optional<TableFile> read(TableName name) throws IOException {
    Path file = directory.table(name);
    // No table has a name that the file system would refuse.
    Optional<String> text =
        MetastoreDirectory.isPossible(file) ? directory.read(file) : Optional.empty();
    try {
      return text.isEmpty()
          ? Optional.empty()
          : Optional.of(TableFile.parse(name, text.get(), locations));
    } catch (IllegalArgumentException e) {
      throw MetastoreDirectory.damaged(file, String.valueOf(e.getMessage()));
    }
  }

  private TableFile require(TableName name) throws IOException {
    return read(name).orElseThrow(() -> MetastoreErrors.noTable(name));
  }

  private PartitionLog log(TableInfo table) throws IOException {
    TableFile file = require(table.name());
    if (!file.table().equals(table)) {
      throw SluiceException.userError(
          "Table %s was replaced after it was looked up. Run REFRESH TABLE and try again."
              .formatted(table.name()));
    }
    return logs.apply(directory.partitions(file.id()));
  }

  private void deleteTree(Location location) throws IOException {
    stores.of(location).deleteTree(location);
  }

  private void change(String name, MetastoreDirectory.Change change) throws IOException {
    try (Span call = call(name)) {
      directory.change(change);
    }
  }

  private Span call(String name) {
    context.count(Counters.METASTORE_CALLS, 1);
    return context.span("metastore." + name);
  }
}
