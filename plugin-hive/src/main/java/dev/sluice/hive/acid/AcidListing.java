package dev.sluice.hive.acid;

import dev.sluice.hive.files.FileWalk;
import dev.sluice.hive.files.Stores;
import dev.sluice.hive.format.DataFile;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.FileSchemas;
import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.hive.metastore.ValidIds;
import dev.sluice.hive.table.FileLayout;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists the files of a transactional table's partitions, as of a statement's snapshot. */
public final class AcidListing {
  /** Version 1 of Hive's bucket encoding: 3 bits of version, 12 of bucket, 12 of statement. */
  private static final long BUCKET_VERSION = 1L << 29;

  private static final int BUCKET_SHIFT = 16;

  private final TableInfo table;
  private final Snapshots.Snapshot snapshot;
  private final Metastore metastore;
  private final Stores stores;
  private final StatementContext context;

  /** Receives each file, and for a full ACID table which of its rows count. */
  public interface Sink {
    void accept(FileEntry file, @Nullable AcidFile acid);
  }

  public AcidListing(
      TableInfo table,
      Snapshots snapshots,
      Metastore metastore,
      Stores stores,
      StatementContext context)
      throws IOException {
    this.table = table;
    this.snapshot = snapshots.of(table.name(), metastore);
    this.metastore = metastore;
    this.stores = stores;
    this.context = context;
  }

  /** Refuses a file of ACID events that turns up in a table which is not transactional. */
  public static void checkPlain(Location file) {
    if (BucketFiles.holdsEvents(file) && AcidDirectory.parse(file.parent()).isPresent()) {
      throw new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          "%s belongs to a transactional (ACID) table, and only its metastore knows which rows are committed. Read it through that metastore's own table."
              .formatted(file));
    }
  }

  public void list(Location partition, FileLayout layout, Sink sink) throws IOException {
    List<AcidDirectory> directories = new ArrayList<>();
    List<FileEntry> others = new ArrayList<>();
    for (FileEntry entry : FileWalk.children(stores, partition, context)) {
      Optional<AcidDirectory> directory =
          entry.isDirectory() ? AcidDirectory.parse(entry.location()) : Optional.empty();
      directory.ifPresentOrElse(directories::add, () -> others.add(entry));
    }
    List<AcidDirectory> finished = finished(directories);
    AcidSelection selection = AcidSelection.of(finished, compacted(finished), snapshot.writes());
    List<FileEntry> originals = new ArrayList<>();
    for (FileEntry entry : selection.base().isEmpty() ? others : List.<FileEntry>of()) {
      if (entry.isDirectory()) {
        originals.addAll(new FileWalk(stores, entry.location(), context).toList());
      } else if (entry.length() > 0) {
        originals.add(entry);
      }
    }
    if (table.isInsertOnly()) {
      listInserts(selection, originals, sink);
    } else {
      listEvents(selection, originals, layout, sink);
    }
  }

  /** The directories that no compaction is still writing, or has abandoned. */
  private List<AcidDirectory> finished(List<AcidDirectory> directories) throws IOException {
    List<AcidDirectory> finished = new ArrayList<>();
    ValidIds now = null;
    for (AcidDirectory directory : directories) {
      long compaction = directory.visibility();
      if (compaction != AcidDirectory.NONE && !snapshot.transactions().isCommitted(compaction)) {
        now = now == null ? metastore.transactions(table.name()) : now;
        if (!now.isCommitted(compaction)) {
          continue;
        }
        // It committed after the snapshot, so its input may be gone already.
        if (!snapshot.writes().isSettledUpTo(directory.last())) {
          throw AcidSelection.tooNew(directory);
        }
      }
      finished.add(directory);
    }
    return finished;
  }

  private Set<AcidDirectory> compacted(List<AcidDirectory> directories) throws IOException {
    Set<AcidDirectory> compacted = new HashSet<>();
    for (AcidDirectory directory : directories) {
      // Hive 4 marks a compacted base in its name, and Hive 3 with this file.
      Location marker = directory.location().child("_metadata_acid");
      if (directory.kind() == AcidDirectory.Kind.BASE
          && (directory.visibility() != AcidDirectory.NONE
              || stores.of(marker).stat(marker).isPresent())) {
        compacted.add(directory);
      }
    }
    return compacted;
  }

  private void listInserts(AcidSelection selection, List<FileEntry> originals, Sink sink)
      throws IOException {
    originals.forEach(file -> sink.accept(file, null));
    List<AcidDirectory> directories = new ArrayList<>(selection.deltas());
    selection.base().ifPresent(directories::add);
    for (AcidDirectory directory : directories) {
      if (directory.kind() == AcidDirectory.Kind.DELETE_DELTA) {
        throw new SluiceException(
            SluiceException.Kind.CORRUPT_DATA,
            "%s holds deletes, but %s is insert-only. Correct its transactional_properties in Hive."
                .formatted(directory.location(), table.name()));
      }
      FileWalk walk = new FileWalk(stores, directory.location(), context);
      walk.toList().forEach(file -> sink.accept(file, null));
      checkStillThere(directory, walk.foundAnything());
    }
  }

  private void listEvents(
      AcidSelection selection, List<FileEntry> originals, FileLayout layout, Sink sink)
      throws IOException {
    if (layout.format().kind() != FileFormat.Kind.ORC) {
      throw new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          "%s is a full ACID table stored as %s, which only ORC can be. Correct it in Hive."
              .formatted(table.name(), layout.format().kind()));
    }
    Map<Integer, List<FileEntry>> deletes = new HashMap<>();
    List<AcidDirectory> inserts = new ArrayList<>();
    selection.base().ifPresent(inserts::add);
    for (AcidDirectory delta : selection.deltas()) {
      if (delta.kind() == AcidDirectory.Kind.DELTA) {
        inserts.add(delta);
        continue;
      }
      for (FileEntry file : files(delta)) {
        deletes.computeIfAbsent(bucket(file), unused -> new ArrayList<>()).add(file);
      }
    }
    ValidIds writes = snapshot.writes();
    AcidFile.Window everything = new AcidFile.Window(writes, Long.MIN_VALUE);
    listPlain(originals, 0, 0, everything, deletes, layout, sink);
    for (AcidDirectory directory : inserts) {
      boolean base = directory.kind() == AcidDirectory.Kind.BASE;
      AcidFile.Window window =
          base || selection.base().isEmpty()
              ? everything
              : new AcidFile.Window(writes, selection.afterBase());
      boolean checks = !base || writes.countCommitted(1, directory.last()) < directory.last();
      List<FileEntry> loaded = new ArrayList<>();
      for (FileEntry file : files(directory)) {
        if (BucketFiles.holdsEvents(file.location())) {
          List<FileEntry> own = deletes.getOrDefault(bucket(file), List.of());
          sink.accept(file, new AcidFile(null, checks, window, own));
        } else {
          loaded.add(file);
        }
      }
      int statement = Math.max(0, directory.statement());
      listPlain(loaded, directory.last(), statement, everything, deletes, layout, sink);
    }
  }

  /** Numbers the rows of plain files as Hive does: on through each bucket, in order of path. */
  private void listPlain(
      List<FileEntry> files,
      long writeId,
      int statement,
      AcidFile.Window window,
      Map<Integer, List<FileEntry>> deletes,
      FileLayout layout,
      Sink sink)
      throws IOException {
    Map<Integer, Long> rowsBefore = new HashMap<>();
    files.sort(Comparator.comparing(file -> file.location().path()));
    for (FileEntry file : files) {
      int bucket = deletes.isEmpty() ? 0 : bucket(file);
      List<FileEntry> own = deletes.getOrDefault(bucket, List.of());
      long encoded = BUCKET_VERSION | ((long) bucket << BUCKET_SHIFT) | statement;
      long firstRowId = rowsBefore.getOrDefault(bucket, 0L);
      sink.accept(
          file,
          new AcidFile(new AcidFile.Origin(writeId, encoded, firstRowId), false, window, own));
      if (!own.isEmpty()) {
        try (DataFile open = stores.open(file)) {
          rowsBefore.put(bucket, firstRowId + FileSchemas.rowCount(layout.format(), open));
        }
      }
    }
  }

  private List<FileEntry> files(AcidDirectory directory) throws IOException {
    List<FileEntry> files = BucketFiles.list(directory.location(), stores, context);
    checkStillThere(directory, !files.isEmpty());
    return files;
  }

  /** A directory that the cleaner has just removed lists as empty, which would lose its rows. */
  private void checkStillThere(AcidDirectory directory, boolean foundFiles) throws IOException {
    Location location = directory.location();
    if (!foundFiles && stores.of(location).stat(location).isEmpty()) {
      throw new SluiceException(
          SluiceException.Kind.NOT_FOUND,
          "%s was removed while it was being listed, as after a compaction. Run the statement again."
              .formatted(location));
    }
  }

  private static int bucket(FileEntry file) {
    return BucketFiles.bucket(file.location())
        .orElseThrow(
            () ->
                new SluiceException(
                    SluiceException.Kind.UNSUPPORTED,
                    "The name of %s gives no bucket, so deletes cannot be matched with its rows. Run a major compaction in Hive."
                        .formatted(file.location())));
  }
}
