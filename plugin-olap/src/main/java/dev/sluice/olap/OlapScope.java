package dev.sluice.olap;

import dev.sluice.olap.catalog.Catalog;
import dev.sluice.olap.maintenance.Housekeeper;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.write.WriteHandle;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One statement's snapshots and writes. */
final class OlapScope implements StatementScope {
  private final Catalog catalog;
  private final Housekeeper housekeeper;
  private final long writeBuffer;
  private final StatementContext context;
  private final Map<TableName, OlapTable> tables = new HashMap<>();
  private final List<OlapTable> created = new ArrayList<>();
  private final List<OlapTable> published = new ArrayList<>();
  private boolean unlisted;

  OlapScope(Catalog catalog, Housekeeper housekeeper, long writeBuffer, StatementContext context) {
    this.catalog = catalog;
    this.housekeeper = housekeeper;
    this.writeBuffer = writeBuffer;
    this.context = context;
  }

  @Override
  public List<String> schemas() throws IOException {
    return catalog.schemas();
  }

  @Override
  public List<String> tables(String schema) throws IOException {
    return catalog.tables(schema);
  }

  @Override
  public Optional<Table> table(TableName name) throws IOException {
    if (!tables.containsKey(name)) {
      catalog
          .snapshot(name, housekeeper::sweep)
          .ifPresent(snapshot -> tables.put(name, new OlapTable(snapshot, writeBuffer, context)));
    }
    return Optional.ofNullable(tables.get(name));
  }

  @Override
  public void createSchema(String schema) throws IOException {
    catalog.createSchema(schema);
  }

  @Override
  public void dropSchema(String schema) throws IOException {
    catalog.dropSchema(schema);
  }

  @Override
  public void createTable(TableDefinition definition) throws IOException {
    catalog.publish(createUnlisted(definition).store());
  }

  @Override
  public Write beginCreate(TableDefinition definition) throws IOException {
    OlapTable table = createUnlisted(definition);
    return table.beginWrite(
        WriteHandle.Kind.INSERT,
        () -> {
          catalog.publish(table.store());
          published.add(table);
        });
  }

  @Override
  public void dropTable(TableName name) throws IOException {
    catalog.dropTable(name);
    unlisted = true;
  }

  @Override
  public void close() {
    created.forEach(OlapTable::close);
    tables.values().forEach(OlapTable::close);
    published.forEach(table -> housekeeper.changed(table.store()));
    for (OlapTable table : tables.values()) {
      if (table.wasChanged()) {
        housekeeper.changed(table.store());
      }
    }
    if (unlisted) {
      housekeeper.sweepUnlisted();
    }
  }

  private OlapTable createUnlisted(TableDefinition definition) throws IOException {
    unlisted = true;
    OlapTable table =
        new OlapTable(catalog.createUnlisted(TableSchema.of(definition)), writeBuffer, context);
    created.add(table);
    return table;
  }
}
