package dev.sluice.loader.guard;

import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableChange;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.util.List;

record GuardedTable(Guard guard, Table table) implements Table {
  @Override
  public TableDefinition definition() {
    return guard.call("Table.definition", table::definition);
  }

  @Override
  public Scan scan(ScanRequest request, ScanContext context) throws IOException {
    return new GuardedScan(guard, guard.call("Table.scan", () -> table.scan(request, context)));
  }

  @Override
  public List<String> partitions() throws IOException {
    return guard.list("Table.partitions", table::partitions);
  }

  @Override
  public Write beginInsert() throws IOException {
    return new GuardedWrite(guard, guard.call("Table.beginInsert", table::beginInsert));
  }

  @Override
  public Column rowId() {
    return guard.call("Table.rowId", table::rowId);
  }

  @Override
  public Write beginDelete() throws IOException {
    return new GuardedWrite(guard, guard.call("Table.beginDelete", table::beginDelete));
  }

  @Override
  public Write beginUpdate() throws IOException {
    return new GuardedWrite(guard, guard.call("Table.beginUpdate", table::beginUpdate));
  }

  @Override
  public void alter(TableChange change) throws IOException {
    guard.run("Table.alter", () -> table.alter(change));
  }

  @Override
  public void call(String procedure) throws IOException {
    guard.run("Table.call", () -> table.call(procedure));
  }
}
