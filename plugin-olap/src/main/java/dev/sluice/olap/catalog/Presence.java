package dev.sluice.olap.catalog;

import dev.sluice.olap.file.FileNames;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Tells other connectors that this one is alive, by a lock on a file named after it. The system
 * frees that lock when the process dies, however it dies.
 */
final class Presence implements Closeable {
  /**
   * The same in every class loader of a JVM. A connector never opens the file of another in its own
   * process, because closing it would free that one's lock.
   */
  private final String process;

  private final String name;
  private final Path directory;
  private @Nullable FileChannel held;

  Presence(Path directory) {
    this.directory = directory;
    ProcessHandle self = ProcessHandle.current();
    process =
        self.pid()
            + "_"
            + Long.toString(self.info().startInstant().orElse(Instant.EPOCH).toEpochMilli(), 36)
            + "_";
    name = process + FileNames.randomId().substring(0, 8);
  }

  String name() {
    return name;
  }

  /** Takes the lock, unless it is held already. */
  synchronized void announce() throws IOException {
    Path file = directory.resolve(name);
    while (held == null) {
      Files.createDirectories(directory);
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      try {
        // Until it is locked, another process may take the file for a dead one's and delete it.
        held = channel.tryLock() != null && Files.exists(file) ? channel : null;
      } finally {
        if (held == null) {
          channel.close();
        }
      }
    }
  }

  /** Whether the connector of a name is still open. If not, its file is removed. */
  boolean isAlive(String other) throws IOException {
    Path file = directory.resolve(other);
    if (other.startsWith(process)) {
      return Files.exists(file);
    }
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.tryLock(0, Long.MAX_VALUE, true) == null) {
        return true;
      }
      Files.deleteIfExists(file);
      return false;
    } catch (OverlappingFileLockException e) {
      return true;
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    try (FileChannel channel = held) {
      if (channel != null) {
        Files.deleteIfExists(directory.resolve(name));
      }
    } finally {
      held = null;
    }
  }
}
