package dev.sluice.hive;

import dev.sluice.hive.acid.Snapshots;
import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.MetastoreErrors;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.hive.partition.PartitionChanges;
import dev.sluice.hive.split.HiveScan;
import dev.sluice.hive.table.KnownTable;
import dev.sluice.hive.table.Refusals;
import dev.sluice.hive.write.StagedWrite;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableChange;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.write.Write;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.util.List;

/** A Hive table as one statement sees it. */
record HiveTable(
    KnownTable table, HiveConnector catalog, Snapshots snapshots, StatementContext context)
    implements Table {
  @Override
  public TableDefinition definition() {
    return table.definition();
  }

  @Override
  public Scan scan(ScanRequest request, ScanContext scanContext) {
    return new HiveScan(
        table,
        request,
        catalog.metastore().client(scanContext),
        catalog.stores(),
        snapshots,
        scanContext);
  }

  @Override
  public List<String> partitions() throws IOException {
    return table.info().isPartitioned() ? metastore().partitionNames(table.info()) : List.of();
  }

  @Override
  public Write beginInsert() {
    return StagedWrite.insert(
        table.info(), definition().columns(), metastore(), catalog.stores(), catalog.tables());
  }

  @Override
  public void alter(TableChange change) throws IOException {
    if (change instanceof TableChange.AddValuePartition add) {
      partitionChanges().add(add.values(), add.location().map(Location::parse));
    } else if (change instanceof TableChange.DropPartition drop) {
      partitionChanges().drop(drop.name());
    } else {
      throw SluiceException.unsupported("indexes or range partitions");
    }
  }

  @Override
  public void call(String procedure) throws IOException {
    if (!procedure.equals("repair")) {
      throw SluiceException.unsupported("the table procedure " + procedure);
    }
    partitionChanges().repair();
  }

  private PartitionChanges partitionChanges() throws IOException {
    TableName name = table.info().name();
    TableInfo current = metastore().table(name).orElseThrow(() -> MetastoreErrors.noTable(name));
    Refusals.checkChangeable(current);
    return new PartitionChanges(current, metastore(), catalog.stores(), context);
  }

  private Metastore metastore() {
    return catalog.metastore().client(context);
  }
}
