package dev.sluice.olap.catalog;

import dev.sluice.olap.file.DataFileWriter;
import dev.sluice.olap.file.FileNames;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.SegmentCache;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.TableName;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * The versions of one table, as one connector sees them. Safe for any thread.
 *
 * <p>A commit syncs its data files, and then changes the {@link ManifestFile} in one atomic step,
 * under the table's lock. Readers take no lock: they lease the version that they know, and then
 * check that the lease covers the latest.
 */
public final class TableStore {
  private static final Logger LOG = Logger.getLogger(TableStore.class.getName());

  /** Works out the next version. If it throws, nothing changes. */
  public interface Change {
    void apply(Draft draft) throws IOException;
  }

  private final String tableId;
  private final TableName name;
  private final SegmentCache segments;
  private final Leases leases;
  private final List<Relocation> moves = new CopyOnWriteArrayList<>();
  private final CommitLock lock;
  private final Versions versions;
  private final Set<Tablet> grown = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean retiredFiles = new AtomicBoolean();

  TableStore(
      Path path, ManifestFile start, SegmentCache segments, Leases leases, Duration patience) {
    this.segments = segments;
    this.leases = leases;
    tableId = start.manifest().tableId();
    name = start.manifest().schema().definition().name();
    lock = new CommitLock(directory().resolve("lock"), "table " + name, patience);
    versions = new Versions(path, start, lock, segments);
  }

  public String tableId() {
    return tableId;
  }

  public SegmentCache segments() {
    return segments;
  }

  /** The version that this connector saw last. It is not leased, and may be out of date. */
  public Manifest lastSeen() {
    return versions.lastSeen();
  }

  /** Leases the latest version, unless the table has been dropped. */
  public Optional<Snapshot> snapshot() throws IOException {
    Optional<Manifest> known = Optional.of(lastSeen());
    while (known.isPresent()) {
      Manifest leased = known.get();
      Leases holder = lease(leased) ? leases : null;
      boolean covered = false;
      try {
        known = read();
        covered = known.isPresent() && known.get().leaseVersion == leased.leaseVersion;
      } finally {
        if (!covered && holder != null) {
          holder.release(leased);
        }
      }
      if (covered) {
        return known.map(latest -> new Snapshot(this, latest, holder));
      }
    }
    return Optional.empty();
  }

  /** Starts staging files for a commit. */
  public Staging stage() throws IOException {
    return new Staging(this, leases);
  }

  /** Makes a change to the latest version, atomically and durably. */
  public void commit(Change change) throws IOException {
    lock.run(() -> commitLocked(change, true));
  }

  /** Moves the blobs of small writes, if there are any, from the manifest to a data file. */
  public void spill() throws IOException {
    if (read().orElseThrow(this::dropped).segments().stream()
        .anyMatch(segment -> segment.files().size() < segment.extents().size())) {
      lock.run(() -> commitLocked(draft -> {}, false));
    }
  }

  /** The tablets that this connector has added segments to since the last call. */
  public List<Tablet> takeGrownTablets() {
    List<Tablet> taken = List.copyOf(grown);
    taken.forEach(grown::remove);
    return taken;
  }

  /** Whether this connector has retired a file since the last call. */
  public boolean takeRetiredFiles() {
    return retiredFiles.getAndSet(false);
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
      if (!lastSeen().files().contains(file)
          && FileNames.isDataFile(file)
          && !leases.mayCommit(file)) {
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
    if (!unneeded.isEmpty()) {
      try {
        versions.makeDurable(manifest);
      } catch (NoSuchFileException dropped) {
        return true;
      }
      delete(unneeded);
    }
    versions.removeTornRewrite();
    return done;
  }

  /** Deletes a write's files, except those that a version lists or has listed. */
  void discardUncommitted(String write) {
    try {
      Set<String> staged = new HashSet<>(segments.files().list(tableId));
      staged.removeIf(file -> !file.startsWith(write + "-"));
      Manifest manifest = read().orElseGet(this::lastSeen);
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

  /** Gives an unlisted table's manifest its lasting name. */
  void moveManifest(Path target) throws IOException {
    versions.moveTo(target);
  }

  private Optional<Manifest> read() throws IOException {
    return versions.read().map(ManifestFile::manifest);
  }

  private void commitLocked(Change change, boolean mayAppend) throws IOException {
    ManifestFile current = versions.read().orElseThrow(this::dropped);
    Draft draft = new Draft(current.manifest(), moves);
    change.apply(draft);
    Edit edit = draft.toEdit();
    try {
      if (!mayAppend || !versions.tryAppend(current, edit)) {
        try (Staging staging = stage();
            DataFileWriter file = staging.newWriter(false)) {
          draft.spill(file);
          file.sync();
          versions.rewrite(current, draft.toEdit());
        }
      }
    } catch (IOException e) {
      throw commitFailed(edit, e);
    }
    moves.addAll(draft.moves);
    edit.put().forEach(segment -> grown.add(segment.tablet()));
    if (lastSeen().retired.containsValue(edit.version())) {
      retiredFiles.set(true);
    }
  }

  private SluiceException commitFailed(Edit edit, IOException cause) throws IOException {
    if (read().filter(now -> now.version() == edit.version()).isEmpty()) {
      return segments.files().writeFailed(name, cause);
    }
    return new SluiceException(
        SluiceException.Kind.EXTERNAL,
        "The change to table "
            + name
            + " was made, but a power cut may undo it: "
            + cause
            + ". Check the disk, and look at the table before you run the statement again.",
        cause);
  }

  private boolean lease(Manifest manifest) {
    try {
      leases.take(manifest);
      return true;
    } catch (IOException e) {
      // A read-only or full disk must not stop reads. At worst one fails on a missing file.
      LOG.log(Level.FINE, e, () -> "Reading " + name + " without a lease");
      return false;
    }
  }

  private void delete(Set<String> files) throws IOException {
    segments.forget(files);
    for (String file : files) {
      segments.files().delete(tableId, file);
    }
  }
}
