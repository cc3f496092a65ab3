package dev.sluice.hive;

import dev.sluice.hive.acid.Snapshots;
import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.MetastoreErrors;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.hive.partition.PartitionChanges;
import dev.sluice.hive.table.NewTables;
import dev.sluice.hive.table.Refusals;
import dev.sluice.hive.write.StagedWrite;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.write.Write;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * One statement's view of a Hive catalog. Changes always start from the metastore, not the cache.
 */
final class HiveScope implements StatementScope {
  private final HiveConnector catalog;
  private final StatementContext context;
  private final Metastore metastore;
  private final Snapshots snapshots = new Snapshots();

  HiveScope(HiveConnector catalog, StatementContext context) {
    this.catalog = catalog;
    this.context = context;
    this.metastore = catalog.metastore().client(context);
  }

  @Override
  public List<String> schemas() throws IOException {
    return metastore.schemas();
  }

  @Override
  public List<String> tables(String schema) throws IOException {
    return metastore.tables(schema);
  }

  @Override
  public Optional<Table> table(TableName name) throws IOException {
    return catalog
        .tables()
        .get(name, metastore)
        .map(table -> new HiveTable(table, catalog, snapshots, context));
  }

  @Override
  public void createSchema(String schema) throws IOException {
    NewTables.checkName("schema", schema);
    metastore.createSchema(schema);
  }

  @Override
  public void dropSchema(String schema) throws IOException {
    Location directory =
        metastore.schemaLocation(schema).orElseThrow(() -> MetastoreErrors.noSchema(schema));
    metastore.dropSchema(schema);
    // The directory may still hold the files of external tables.
    catalog.stores().deleteIfEmpty(directory);
  }

  @Override
  public void createTable(TableDefinition definition) throws IOException {
    metastore.createTable(newTables().withoutRows(definition));
    catalog.tables().invalidate(definition.name());
  }

  @Override
  public Write beginCreate(TableDefinition definition) throws IOException {
    TableInfo table = newTables().withRows(definition);
    return StagedWrite.create(
        table, definition.columns(), metastore, catalog.stores(), catalog.tables());
  }

  @Override
  public void dropTable(TableName name) throws IOException {
    try {
      TableInfo table = metastore.table(name).orElseThrow(() -> MetastoreErrors.noTable(name));
      Refusals.checkPlain(table);
      if (table.ownsFiles()) {
        new PartitionChanges(table, metastore, catalog.stores(), context).detachOutside();
      }
      metastore.dropTable(table, table.ownsFiles());
    } finally {
      catalog.tables().invalidate(name);
    }
  }

  @Override
  public void refresh(TableName name) {
    catalog.tables().invalidate(name);
  }

  private NewTables newTables() {
    return new NewTables(metastore, catalog.stores(), context);
  }
}
