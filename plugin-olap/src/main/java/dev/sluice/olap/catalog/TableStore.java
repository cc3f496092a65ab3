package dev.sluice.olap.catalog;

import dev.sluice.olap.file.Durable;
import dev.sluice.olap.file.FileNames;
import dev.sluice.olap.segment.SegmentCache;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.TableName;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * The versions of one table, as one connector sees them. Safe for any thread.
 *
 * <p>A commit writes the next manifest beside the data and renames it over the last one, under the
 * table's lock. Until that rename nothing has changed, and after it everything has. Readers take no
 * lock: they lease the version that they know, and then check that it is still the latest.
 */
public final class TableStore {
  private static final Logger LOG = Logger.getLogger(TableStore.class.getName());

  private static final String NEXT_MANIFEST = "manifest.next";

  /** Works out the next version. If it throws, nothing changes. */
  public interface Change {
    void apply(Draft draft) throws IOException;
  }

  private final Path manifestFile;
  private final String tableId;
  private final TableName name;
  private final SegmentCache segments;
  private final Leases leases;
  private final List<Relocation> moves = new CopyOnWriteArrayList<>();
  private volatile Manifest latest;

  private final CommitLock lock;

  TableStore(
      Path manifestFile,
      Manifest manifest,
      SegmentCache segments,
      Leases leases,
      Duration patience) {
    this.manifestFile = manifestFile;
    this.segments = segments;
    this.leases = leases;
    latest = manifest;
    tableId = manifest.tableId();
    name = manifest.schema().definition().name();
    lock = new CommitLock(directory().resolve("lock"), "table " + name, patience);
  }

  public String tableId() {
    return tableId;
  }

  public SegmentCache segments() {
    return segments;
  }

  /** The version that this connector saw last. It is not leased, and may be out of date. */
  public Manifest lastSeen() {
    return latest;
  }

  /** Leases the latest version, unless the table has been dropped. */
  public Optional<Snapshot> snapshot() throws IOException {
    while (true) {
      Snapshot snapshot = lease(latest);
      boolean current = false;
      try {
        Optional<Manifest> read = read();
        if (read.isEmpty()) {
          return Optional.empty();
        }
        current = read.get().version() == snapshot.manifest().version();
      } finally {
        if (!current) {
          snapshot.close();
        }
      }
      if (current) {
        return Optional.of(snapshot);
      }
    }
  }

  /** Starts staging files for a commit. */
  public Staging stage() throws IOException {
    return new Staging(this, leases);
  }

  /** Makes a change to the latest version, atomically and durably. */
  public void commit(Change change) throws IOException {
    lock.run(
        () -> {
          Draft draft = new Draft(read().orElseThrow(this::dropped), moves);
          change.apply(draft);
          Manifest next = draft.build(file -> Files.exists(directory().resolve(file)));
          Path staged = directory().resolve(NEXT_MANIFEST);
          try {
            Durable.write(staged, next.encode());

            Durable.rename(staged, manifestFile);
          } catch (IOException e) {
            Files.deleteIfExists(staged);
            throw segments.files().writeFailed(name, e);
          }
          moves.addAll(draft.moves);
          remember(next);
        });
  }

  /** The error for work on a table that is no longer there. */
  public SluiceException dropped() {
    return new SluiceException(
        SluiceException.Kind.NOT_FOUND, "Table " + name + " was dropped while this statement ran.");
  }

  /**
   * Deletes the files that no leased version reads and no live write may commit.
   *
   * @return whether none is left that a later sweep could delete
   */
  public boolean sweep() throws IOException {
    // The owner is asked before the manifest is read, since it may commit and then exit.
    Set<String> settled = new HashSet<>();
    Set<String> onDisk = new HashSet<>(segments.files().list(tableId));
    for (String file : onDisk) {
      if (!latest.files().contains(file) && FileNames.isDataFile(file) && !leases.mayCommit(file)) {
        settled.add(file);
      }
    }
    Manifest manifest = read().orElse(null);
    if (manifest == null) {
      return true;
    }
    long oldest = leases.oldest(tableId).orElse(Long.MAX_VALUE);
    moves.removeIf(move -> move.version() <= oldest);
    Set<String> unneeded = new HashSet<>();
    boolean done = moves.isEmpty();
    for (String file : onDisk) {
      Long retiredAt = manifest.retired.get(file);
      if (retiredAt != null
          ? retiredAt <= oldest
          : settled.contains(file) && !manifest.files().contains(file)) {
        unneeded.add(file);
      } else {
        done &= retiredAt == null;
      }
    }
    delete(unneeded);
    Path torn = directory().resolve(NEXT_MANIFEST);
    if (Files.exists(torn)) {
      lock.runIfFree(() -> Files.deleteIfExists(torn));
    }
    return done;
  }

  /** Deletes a write's files, except those that a version lists or has listed. */
  void discardUncommitted(String write) {
    try {
      Set<String> staged = new HashSet<>(segments.files().list(tableId));
      staged.removeIf(file -> !file.startsWith(write + "-"));
      Manifest manifest = read().orElse(latest);
      staged.removeIf(
          file -> manifest.files().contains(file) || manifest.retired.containsKey(file));
      delete(staged);
    } catch (IOException | SluiceException e) {
      LOG.log(Level.WARNING, e, () -> "Staged files of " + name + " are left for a later sweep");
    }
  }

  Path directory() {
    return segments.files().directory(tableId);
  }

  /** The latest version, unless the manifest is gone or now belongs to another table. */
  Optional<Manifest> read() throws IOException {
    Manifest known = latest;
    byte[] start = new byte[Manifest.STAMP_BYTES];
    // Unlike a channel, this stream is not closed by an interrupt.
    try (InputStream in = new FileInputStream(manifestFile.toFile())) {
      int length = in.readNBytes(start, 0, start.length);
      if (known.hasStamp(start)) {
        return Optional.of(known);
      }
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      all.write(start, 0, length);
      in.transferTo(all);
      Manifest manifest = Manifest.decode(all.toByteArray(), manifestFile);
      if (!manifest.tableId().equals(tableId)) {
        return Optional.empty();
      }
      remember(manifest);
      return Optional.of(manifest);
    } catch (FileNotFoundException e) {
      if (Files.notExists(manifestFile)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private Snapshot lease(Manifest manifest) {
    try {
      leases.take(manifest);
      return new Snapshot(this, manifest, leases);
    } catch (IOException e) {
      // A read-only or full disk must not stop reads. At worst one fails on a missing file.
      LOG.log(Level.FINE, e, () -> "Reading " + name + " without a lease");
      return new Snapshot(this, manifest, null);
    }
  }

  private synchronized void remember(Manifest manifest) {
    if (manifest.version() > latest.version()) {
      Set<String> unused = new HashSet<>(latest.files());
      unused.removeAll(manifest.files());
      segments.forget(unused);
      latest = manifest;
    }
  }

  private void delete(Set<String> files) throws IOException {
    segments.forget(files);
    for (String file : files) {
      segments.files().delete(tableId, file);
    }
  }
}
