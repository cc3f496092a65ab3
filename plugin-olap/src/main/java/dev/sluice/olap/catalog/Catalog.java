package dev.sluice.olap.catalog;

import dev.sluice.olap.file.DataFiles;
import dev.sluice.olap.file.Durable;
import dev.sluice.olap.file.FileNames;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.segment.SegmentCache;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.table.TableName;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The schemas and tables under one directory. Safe for any thread and any number of processes.
 *
 * <p>A table exists while its manifest is at {@code schemas/SCHEMA/TABLE}. Before it is created and
 * after it is dropped, the manifest lies in the table's data directory as {@code unlisted}. Only
 * such a directory is ever removed, so a damaged or mislaid manifest costs no data.
 */
public final class Catalog implements Closeable {
  private static final String UNLISTED = "unlisted";

  private final Path root;
  private final Duration patience;
  private final SegmentCache segments;
  private final Leases leases;
  private final CommitLock lock;
  private final Map<TableName, TableStore> tables = new ConcurrentHashMap<>();

  /** {@code patience} is how long a commit waits for another process's. */
  public Catalog(Path root, PropertyValues properties, Duration patience) {
    this.root = root;
    this.patience = patience;
    segments = new SegmentCache(new DataFiles(root.resolve("data"), properties));
    leases = new Leases(root.resolve("leases"));
    lock = new CommitLock(root.resolve("lock"), "the catalog", patience);
  }

  public SegmentCache segments() {
    return segments;
  }

  public List<String> schemas() throws IOException {
    return Names.list(root.resolve("schemas"));
  }

  public List<String> tables(String schema) throws IOException {
    return Names.list(existingSchema(schema));
  }

  public void createSchema(String schema) throws IOException {
    Names.checkFits(schema);
    Durable.createDirectories(root);
    lock.run(
        () -> {
          if (Files.exists(directoryOf(schema))) {
            throw new SluiceException(
                SluiceException.Kind.ALREADY_EXISTS, "Schema " + schema + " exists already.");
          }
          Durable.createDirectories(directoryOf(schema));
        });
  }

  public void dropSchema(String schema) throws IOException {
    existingSchema(schema);
    lock.run(
        () -> {
          try {
            Files.delete(existingSchema(schema));
          } catch (DirectoryNotEmptyException e) {
            throw new SluiceException(
                SluiceException.Kind.USER_ERROR,
                "Schema " + schema + " is not empty. Drop its tables first.",
                e);
          }
          Durable.syncDirectory(root.resolve("schemas"));
        });
  }

  /**
   * Leases the latest version of a table.
   *
   * @param firstSeen called for a table that this connector has not opened before
   */
  public Optional<Snapshot> snapshot(TableName name, Consumer<TableStore> firstSeen)
      throws IOException {
    TableStore known = tables.get(name);
    while (true) {
      if (known != null) {
        Optional<Snapshot> snapshot = known.snapshot();
        if (snapshot.isPresent()) {
          return snapshot;
        }
        tables.remove(name, known);
        segments.forget(known.lastSeen().files());
      }
      TableStore opened = open(name).orElse(null);
      if (opened == null) {
        return Optional.empty();
      }
      known = tables.computeIfAbsent(name, key -> opened);
      firstSeen.accept(known);
    }
  }

  /** Makes a table that no one else sees until {@link #publish}. It goes if that never happens. */
  public Snapshot createUnlisted(TableSchema schema) throws IOException {
    checkAbsent(schema.definition().name());
    Manifest manifest = Manifest.empty(schema);
    Path directory = segments.files().directory(manifest.tableId());
    leases.take(manifest);
    try {
      Durable.createDirectories(directory);
      ManifestFile file = ManifestFile.create(directory.resolve(UNLISTED), manifest);
      Durable.syncDirectory(directory);
      return new Snapshot(newStore(directory.resolve(UNLISTED), file), manifest, leases);
    } catch (IOException e) {
      leases.release(manifest);
      throw e;
    }
  }

  /** Gives a table from {@link #createUnlisted} its name. */
  public void publish(TableStore unlisted) throws IOException {
    TableName name = unlisted.lastSeen().schema().definition().name();
    lock.run(
        () -> {
          checkAbsent(name);
          unlisted.moveManifest(manifestOf(name));
          // Were the old name to survive a power cut, the table's data would be taken for garbage.
          Durable.syncDirectory(unlisted.directory());
          tables.put(name, unlisted);
        });
  }

  /** Drops a table. Its files go once no statement reads them. */
  public void dropTable(TableName name) throws IOException {
    String tableId = tableIdOf(name).orElseThrow(() -> noTable(name));
    Path directory = segments.files().directory(tableId);
    if (!Files.isDirectory(directory)) {
      // The manifest is damaged even in its header, so its data cannot be found.
      Files.delete(manifestOf(name));
      return;
    }
    new CommitLock(directory.resolve("lock"), "table " + name, patience)
        .run(
            () -> {
              if (tableIdOf(name).filter(tableId::equals).isEmpty()) {
                throw noTable(name);
              }
              Durable.rename(manifestOf(name), directory.resolve(UNLISTED));
              Durable.syncDirectory(directoryOf(name.schema()));
            });
    tables.remove(name);
  }

  /**
   * Removes the tables that were dropped or never published, if no statement uses them.
   *
   * @return whether none is left
   */
  public boolean sweepUnlisted() throws IOException {
    boolean done = true;
    for (String tableId : Durable.list(segments.files().root())) {
      Path marker = segments.files().directory(tableId).resolve(UNLISTED);
      if (FileNames.isTableId(tableId) && Files.exists(marker)) {
        // A creator publishes before it lets go of its lease, so the marker is checked again.
        if (leases.oldest(tableId).isEmpty() && Files.exists(marker)) {
          remove(tableId);
        } else {
          done = false;
        }
      }
    }
    return done;
  }

  /** Gives up the leases that no statement has used since the call before. */
  public void dropIdleLeases() throws IOException {
    leases.dropIdle();
  }

  @Override
  public void close() throws IOException {
    try (DataFiles files = segments.files()) {
      leases.close();
    }
  }

  private void remove(String tableId) throws IOException {
    Path directory = segments.files().directory(tableId);
    List<String> files = segments.files().list(tableId);
    segments.forget(Set.copyOf(files));
    for (String file : files) {
      segments.files().delete(tableId, file);
    }
    for (String other : Durable.list(directory)) {
      if (!other.equals(UNLISTED)) {
        Files.deleteIfExists(directory.resolve(other));
      }
    }
    Files.deleteIfExists(directory.resolve(UNLISTED));
    Files.deleteIfExists(directory);
  }

  private Optional<TableStore> open(TableName name) throws IOException {
    return couldExist(name)
        ? ManifestFile.open(manifestOf(name)).map(start -> newStore(manifestOf(name), start))
        : Optional.empty();
  }

  private Optional<String> tableIdOf(TableName name) throws IOException {
    return couldExist(name) ? ManifestFile.tableIdOf(manifestOf(name)) : Optional.empty();
  }

  private static boolean couldExist(TableName name) {
    return Names.fits(name.schema()) && Names.fits(name.table());
  }

  private TableStore newStore(Path path, ManifestFile start) {
    return new TableStore(path, start, segments, leases, patience);
  }

  private void checkAbsent(TableName name) {
    existingSchema(name.schema());
    Names.checkFits(name.table());
    if (Files.exists(manifestOf(name))) {
      throw new SluiceException(
          SluiceException.Kind.ALREADY_EXISTS, "Table " + name + " exists already.");
    }
  }

  private Path existingSchema(String schema) {
    if (!Names.fits(schema) || !Files.isDirectory(directoryOf(schema))) {
      throw new SluiceException(
          SluiceException.Kind.NOT_FOUND,
          "Schema " + schema + " does not exist. CREATE SCHEMA makes it.");
    }
    return directoryOf(schema);
  }

  private Path directoryOf(String schema) {
    return root.resolve("schemas").resolve(Names.escape(schema));
  }

  private Path manifestOf(TableName name) {
    return directoryOf(name.schema()).resolve(Names.escape(name.table()));
  }

  private static SluiceException noTable(TableName name) {
    return new SluiceException(
        SluiceException.Kind.NOT_FOUND, "Table " + name + " does not exist.");
  }
}
