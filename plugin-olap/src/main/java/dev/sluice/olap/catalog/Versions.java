package dev.sluice.olap.catalog;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.file.Durable;
import dev.sluice.olap.segment.SegmentCache;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Reads and writes the versions of one table, and remembers the latest. Safe for any thread, but
 * only the holder of the table's lock writes.
 */
final class Versions {
  private static final String NEXT_MANIFEST = "manifest.next";

  private final Path directory;
  private final CommitLock lock;
  private final SegmentCache segments;
  private volatile Path path;
  private volatile ManifestFile latest;

  /** The last version that this connector has synced. Another's may be only in memory. */
  private volatile long durable;

  /** After a failed sync the system may drop those bytes, so no record may follow them. */
  private boolean logInDoubt;

  Versions(Path path, ManifestFile start, CommitLock lock, SegmentCache segments) {
    this.path = path;
    this.lock = lock;
    this.segments = segments;
    latest = start;
    directory = segments.files().directory(start.manifest().tableId());
  }

  Manifest lastSeen() {
    return latest.manifest();
  }

  /** The manifest as it is now, unless it is gone or belongs to another table. */
  Optional<ManifestFile> read() throws IOException {
    try {
      return readUnlocked();
    } catch (SluiceException e) {
      if (e.kind() != SluiceException.Kind.CORRUPT_DATA) {
        throw e;
      }
      // A record that is being written may look damaged, but not once its writer is done.
      try {
        List<ManifestFile> read = new ArrayList<>();
        lock.run(() -> readUnlocked().ifPresent(read::add));
        return read.stream().findFirst();
      } catch (IOException cannotLock) {
        return readUnlocked();
      }
    }
  }

  /** Commits an edit through the log, unless that has no room for it. */
  boolean tryAppend(ManifestFile current, Edit edit) throws IOException {
    if (logInDoubt) {
      return false;
    }
    logInDoubt = true;
    makeDurable(current.manifest());
    Optional<ManifestFile> appended = current.append(path, edit);
    logInDoubt = false;
    appended.ifPresent(this::written);
    return appended.isPresent();
  }

  /** Commits an edit, which leaves no blob in the manifest, by replacing the whole file. */
  void rewrite(ManifestFile current, Edit edit) throws IOException {
    Manifest next =
        current.manifest().after(edit).restated(file -> Files.exists(directory.resolve(file)));
    Path staged = directory.resolve(NEXT_MANIFEST);
    try {
      ManifestFile successor = current.writeSuccessor(staged, next);
      Durable.rename(staged, path);
      logInDoubt = false;
      written(successor);
    } catch (IOException e) {
      Files.deleteIfExists(staged);
      throw e;
    }
  }

  /** Syncs a version that has been read, since its writer may have died before it could. */
  void makeDurable(Manifest manifest) throws IOException {
    if (durable < manifest.version()) {
      Durable.syncContent(path);
      Durable.syncDirectory(requireNonNull(path.getParent()));
      durable = manifest.version();
    }
  }

  /** Renames the manifest, which no one else knows of yet. */
  void moveTo(Path target) throws IOException {
    Durable.rename(path, target);
    path = target;
  }

  /** Deletes what a process that died in {@link #rewrite} left. */
  void removeTornRewrite() throws IOException {
    Path torn = directory.resolve(NEXT_MANIFEST);
    if (Files.exists(torn)) {
      lock.runIfFree(() -> Files.deleteIfExists(torn));
    }
  }

  private Optional<ManifestFile> readUnlocked() throws IOException {
    ManifestFile known = latest;
    Optional<ManifestFile> now =
        known.refresh(path).filter(file -> file.header().tableId() == known.header().tableId());
    if (now.isPresent()
        && (now.get().manifest().version() > known.manifest().version() || !known.checked())) {
      remember(now.get());
    }
    return now;
  }

  private void written(ManifestFile file) {
    durable = file.manifest().version();
    remember(file);
  }

  @SuppressWarnings("ReferenceEquality") // Versions share the map until a file is retired.
  private synchronized void remember(ManifestFile file) {
    Manifest before = latest.manifest();
    Manifest after = file.manifest();
    if (after.version() >= before.version()) {
      if (after.retired != before.retired || !file.header().equals(latest.header())) {
        segments.forget(
            before.files().stream()
                .filter(name -> !after.files().contains(name))
                .collect(Collectors.toSet()));
      }
      latest = file;
    }
  }
}
