package dev.sluice.olap;

import dev.sluice.olap.catalog.Snapshot;
import dev.sluice.olap.catalog.TableStore;
import dev.sluice.olap.maintenance.Compaction;
import dev.sluice.olap.maintenance.CoolDown;
import dev.sluice.olap.maintenance.IndexBackfill;
import dev.sluice.olap.maintenance.Progress;
import dev.sluice.olap.scan.OlapScan;
import dev.sluice.olap.schema.Partition;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.write.OlapWrite;
import dev.sluice.olap.write.WriteHandle;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableChange;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A table at the version that one statement leased. */
final class OlapTable implements Table {
  private interface Job {
    void run(Progress progress) throws IOException;
  }

  private final Snapshot snapshot;
  private final TableSchema schema;
  private final long writeBuffer;
  private final StatementContext context;
  private final List<OlapWrite> writes = new ArrayList<>();
  private boolean changed;

  OlapTable(Snapshot snapshot, long writeBuffer, StatementContext context) {
    this.snapshot = snapshot;
    this.writeBuffer = writeBuffer;
    this.context = context;
    schema = snapshot.manifest().schema();
  }

  @Override
  public TableDefinition definition() {
    return schema.definition();
  }

  @Override
  public Scan scan(ScanRequest request, ScanContext scanContext) {
    return new OlapScan(snapshot.manifest(), request, scanContext);
  }

  @Override
  public List<String> partitions() {
    return definition().partitioning().isEmpty()
        ? List.of()
        : schema.partitions().list().stream().map(Partition::name).toList();
  }

  @Override
  public Write beginInsert() throws IOException {
    return beginWrite(WriteHandle.Kind.INSERT, () -> {});
  }

  @Override
  public Column rowId() {
    return TableSchema.ROW_ID;
  }

  @Override
  public Write beginDelete() throws IOException {
    return beginWrite(WriteHandle.Kind.DELETE, () -> {});
  }

  @Override
  public Write beginUpdate() throws IOException {
    return beginWrite(WriteHandle.Kind.UPDATE, () -> {});
  }

  @Override
  public void alter(TableChange change) throws IOException {
    if (change instanceof TableChange.AddIndex add) {
      maintain("ADD INDEX", progress -> new IndexBackfill(store(), progress).add(add.index()));
    } else if (change instanceof TableChange.DropIndex drop) {
      commit(draft -> draft.setSchema(withoutIndex(draft.schema(), drop.name())));
    } else if (change instanceof TableChange.AddRangePartition add) {
      commit(
          draft ->
              draft.setSchema(
                  draft
                      .schema()
                      .withPartitions(
                          draft.schema().partitions().plus(draft.newId(), add.range()))));
    } else if (change instanceof TableChange.DropPartition drop) {
      commit(
          draft ->
              draft.setSchema(
                  draft.schema().withPartitions(draft.schema().partitions().minus(drop.name()))));
    } else {
      throw new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          "An OLAP table cannot be changed in that way. It can add and drop indexes, and range partitions with VALUES LESS THAN.");
    }
  }

  @Override
  public void call(String procedure) throws IOException {
    switch (procedure) {
      case "compact" ->
          maintain(
              "COMPACT",
              progress -> new Compaction(store(), writeBuffer, progress).runThoroughly());
      case "cool_down" -> maintain("COOL DOWN", progress -> CoolDown.run(store(), progress));
      default -> Table.super.call(procedure);
    }
  }

  TableStore store() {
    return snapshot.store();
  }

  boolean wasChanged() {
    return changed;
  }

  Write beginWrite(WriteHandle.Kind kind, OlapWrite.Completion completion) throws IOException {
    changed = true;
    OlapWrite write = new OlapWrite(snapshot, kind, completion);
    writes.add(write);
    return write;
  }

  /** Discards what was staged and not committed, and gives up the lease. */
  void close() {
    writes.forEach(OlapWrite::abort);
    snapshot.close();
  }

  private void commit(TableStore.Change change) throws IOException {
    changed = true;
    store().commit(change);
  }

  private void maintain(String name, Job job) {
    changed = true;
    try (MemoryAccount memory = context.memory(name + " of " + definition().name())) {
      job.run(Progress.of(memory));
    } catch (IOException e) {
      throw store().segments().files().writeFailed(definition().name(), e);
    }
  }

  private static TableSchema withoutIndex(TableSchema schema, String name) {
    List<Index> kept = new ArrayList<>(schema.definition().indexes());
    if (!kept.removeIf(index -> index.name().equalsIgnoreCase(name))) {
      throw new SluiceException(
          SluiceException.Kind.NOT_FOUND,
          "Table "
              + schema.definition().name()
              + " has no index "
              + name
              + ". SHOW CREATE TABLE lists its indexes.");
    }
    return schema.withIndexes(kept);
  }
}
