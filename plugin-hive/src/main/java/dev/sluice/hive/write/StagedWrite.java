package dev.sluice.hive.write;

import dev.sluice.hive.files.Stores;
import dev.sluice.hive.format.FormatWriter;
import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.MetastoreErrors;
import dev.sluice.hive.metastore.PartitionInfo;
import dev.sluice.hive.metastore.PartitionNames;
import dev.sluice.hive.metastore.StorageInfo;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.hive.partition.PartitionChanges;
import dev.sluice.hive.table.FileLayout;
import dev.sluice.hive.table.NewTables;
import dev.sluice.hive.table.Refusals;
import dev.sluice.hive.table.TableCache;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.write.Write;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.InputFile;
import dev.sluice.storage.Location;
import dev.sluice.storage.OutputFile;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The coordinator's side of an {@code INSERT} or {@code CREATE TABLE AS}.
 *
 * <p>A commit checks all that it can first, then moves the files, and tells the metastore last. If
 * a step fails, the abort takes back the files that had moved.
 */
public final class StagedWrite implements Write {
  private final TableInfo table;
  private final boolean creates;
  private final WriteHandle handle;
  private final Metastore metastore;
  private final Stores stores;
  private final TableCache cache;
  private final List<Location> moved = new ArrayList<>();
  private boolean created;
  private boolean committed;

  private StagedWrite(
      TableInfo table,
      boolean creates,
      List<Column> input,
      Metastore metastore,
      Stores stores,
      TableCache cache) {
    Refusals.checkWritable(table);
    FileLayout layout = FileLayout.of(table, table.storage());
    FormatWriter.checkWritable(layout.format(), layout.columns());
    this.table = table;
    this.creates = creates;
    this.handle =
        new WriteHandle(
            table.directory().child(".sluice-staging-" + UUID.randomUUID()),
            layout,
            table.partitionColumns(),
            input.stream().map(column -> column.name().toLowerCase(Locale.ROOT)).toList());
    this.metastore = metastore;
    this.stores = stores;
    this.cache = cache;
  }

  /** Starts a write that creates its table, from batches of some columns. */
  public static Write create(
      TableInfo table, List<Column> input, Metastore metastore, Stores stores, TableCache cache) {
    return new StagedWrite(table, true, input, metastore, stores, cache);
  }

  /** Starts a write that adds batches of some columns to a table. */
  public static Write insert(
      TableInfo table, List<Column> input, Metastore metastore, Stores stores, TableCache cache) {
    return new StagedWrite(table, false, input, metastore, stores, cache);
  }

  @Override
  public byte[] handle() throws IOException {
    return handle.encode();
  }

  @Override
  public void commit(List<byte[]> fragments) throws IOException {
    Map<String, List<StagedFile>> files = new TreeMap<>();
    for (byte[] fragment : fragments) {
      for (StagedFile file : StagedFile.decode(fragment)) {
        String partition = PartitionNames.of(table.partitionColumns(), file.values());
        files.computeIfAbsent(partition, unused -> new ArrayList<>()).add(file);
      }
    }
    Map<String, Location> directories = creates ? prepareCreate() : prepareInsert(files.keySet());
    List<PartitionInfo> added = new ArrayList<>();
    for (Map.Entry<String, List<StagedFile>> partition : files.entrySet()) {
      Location directory = directories.get(partition.getKey());
      if (directory == null) {
        directory = table.directory().resolve(partition.getKey());
        List<String> values = partition.getValue().get(0).values();
        added.add(new PartitionInfo(values, directory, table.storage()));
      }
      for (StagedFile file : partition.getValue()) {
        move(handle.staging().child(file.name()), directory.child(file.name()));
      }
    }
    deleteStaging();
    if (creates) {
      stores.of(table.directory()).createDirectories(table.directory());
      metastore.createTable(table);
      created = true;
      cache.invalidate(table.name());
    }
    if (!added.isEmpty()) {
      PartitionChanges.addMissing(current(), added, metastore);
    }
    committed = true;
  }

  @Override
  public void abort() throws IOException {
    if (committed) {
      return;
    }
    // A cancelled statement arrives interrupted, which would fail every call below.
    boolean interrupted = Thread.interrupted();
    try (Undo undo = new Undo()) {
      moved.forEach(file -> undo.attempt(() -> stores.of(file).delete(file)));
      undo.attempt(this::deleteStaging);
      if (created) {
        undo.attempt(() -> metastore.dropTable(table, /* deleteFiles= */ false));
        cache.invalidate(table.name());
      }
      if (creates) {
        undo.attempt(this::deleteNewDirectories);
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void deleteNewDirectories() throws IOException {
    for (Location file : moved) {
      for (Location up = file.parent(); !up.equals(table.directory()); up = up.parent()) {
        stores.deleteIfEmpty(up);
      }
    }
    if (table.ownsFiles()) {
      stores.deleteIfEmpty(table.directory());
    }
  }

  private Map<String, Location> prepareCreate() throws IOException {
    if (metastore.table(table.name()).isPresent()) {
      throw MetastoreErrors.tableExists(table.name());
    }
    NewTables.checkVacant(table, stores);
    return Map.of("", table.directory());
  }

  /** The directories of those partitions that exist. An unpartitioned table's has an empty name. */
  private Map<String, Location> prepareInsert(Set<String> names) throws IOException {
    TableInfo current = current();
    Refusals.checkWritable(current);
    if (!current.location().equals(table.location())
        || !current.partitionColumns().equals(table.partitionColumns())
        || !FileLayout.of(current, current.storage()).equals(handle.layout())) {
      cache.invalidate(table.name());
      throw new SluiceException(
          SluiceException.Kind.CONFLICT,
          "Table %s was redefined while rows were being written. Run the statement again."
              .formatted(table.name()));
    }
    Map<String, Location> directories = new HashMap<>();
    if (table.isPartitioned()) {
      for (PartitionInfo partition : metastore.partitions(current, List.copyOf(names))) {
        checkAccepts(current, partition);
        directories.put(partition.name(table), partition.location());
      }
    }
    if (!names.isEmpty()) {
      metastore.outdateStatistics(current, List.copyOf(directories.keySet()));
    }
    directories.put("", table.directory());
    return directories;
  }

  private void checkAccepts(TableInfo current, PartitionInfo partition) {
    StorageInfo storage = partition.storage();
    if (storage.clustered()
        || !storage.columns().equals(table.storage().columns())
        || !FileLayout.of(current, storage).equals(handle.layout())) {
      throw new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          "Partition %s has another format or other columns than table %s, so nothing was written. Alter it in Hive to match the table."
              .formatted(partition.name(table), table.name()));
    }
  }

  private TableInfo current() throws IOException {
    Optional<TableInfo> current = metastore.table(table.name());
    if (current.isEmpty()) {
      cache.invalidate(table.name());
      throw MetastoreErrors.noTable(table.name());
    }
    return current.get();
  }

  private void move(Location from, Location to) throws IOException {
    stores.of(to).createDirectories(to.parent());
    // Noted first, since a move that fails may have happened all the same.
    moved.add(to);
    if (!from.scheme().equals(to.scheme()) || !from.authority().equals(to.authority())) {
      copy(from, to);
      return;
    }
    try {
      stores.of(to).rename(from, to);
    } catch (AtomicMoveNotSupportedException e) {
      copy(from, to);
    }
  }

  /** Moves a file to a partition on another file system, under a hidden name until it is whole. */
  private void copy(Location from, Location to) throws IOException {
    Location hidden = to.parent().child("." + to.name());
    FileStore source = stores.of(from);
    FileEntry staged =
        source.stat(from).orElseThrow(() -> new NoSuchFileException(from.toString()));
    try (InputFile in = source.open(staged);
        OutputFile out = stores.of(to).create(hidden)) {
      in.stream(0).transferTo(out);
      out.commit();
    }
    stores.of(to).rename(hidden, to);
  }

  private void deleteStaging() throws IOException {
    stores.of(handle.staging()).deleteTree(handle.staging());
  }
}
