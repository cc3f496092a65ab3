package dev.sluice.olap.catalog;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.file.Durable;
import dev.sluice.olap.file.FileNames;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/**
 * The versions and writes that are in use, here and in other processes. Safe for any thread.
 *
 * <p>A lease is an empty file {@code OWNER.TABLE.VERSION}, and counts while its owner is alive. It
 * lingers a little after its last statement, so that a stream of statements makes no file each.
 */
final class Leases implements Closeable {
  private record Key(String tableId, long version) {}

  private static final class Use {
    int statements;
    boolean recent;
  }

  private final Path directory;
  private final Presence presence;
  private final Map<Key, Use> held = new HashMap<>();
  private final Set<String> writes = ConcurrentHashMap.newKeySet();
  private final AtomicLong writeCount = new AtomicLong();

  Leases(Path directory) {
    this.directory = directory;
    presence = new Presence(directory);
  }

  /** Leases a version. That protects nothing unless it is still the latest afterwards. */
  synchronized void take(Manifest manifest) throws IOException {
    Key key = new Key(manifest.tableId(), manifest.leaseVersion);
    Use use = held.get(key);
    if (use == null) {
      presence.announce();
      Files.write(file(key), new byte[0]);
      use = new Use();
      held.put(key, use);
    }
    use.statements++;
  }

  synchronized void release(Manifest manifest) {
    Use use = held.get(new Key(manifest.tableId(), manifest.leaseVersion));
    if (use != null) {
      use.statements--;
      use.recent = true;
    }
  }

  /** Gives up the leases that no statement has used since the call before. */
  synchronized void dropIdle() throws IOException {
    drop(key -> !requireNonNull(held.get(key)).recent);
    held.values().forEach(use -> use.recent = false);
  }

  /** The oldest leased version of a table, in any process. Dead owners' leases are removed. */
  OptionalLong oldest(String tableId) throws IOException {
    synchronized (this) {
      drop(key -> key.tableId().equals(tableId));
    }
    OptionalLong oldest = OptionalLong.empty();
    Map<String, Boolean> alive = new HashMap<>();
    for (String name : Durable.list(directory)) {
      String[] parts = name.split("\\.", -1);
      if (!alive.containsKey(parts[0]) && !parts[0].isEmpty()) {
        alive.put(parts[0], presence.isAlive(parts[0]));
      }
      if (parts.length == 3 && !alive.getOrDefault(parts[0], true)) {
        Files.deleteIfExists(directory.resolve(name));
      } else if (parts.length == 3 && parts[1].equals(tableId)) {
        oldest = OptionalLong.of(Math.min(Long.parseLong(parts[2]), oldest.orElse(Long.MAX_VALUE)));
      }
    }
    return oldest;
  }

  /** Names a write. Its files are left alone until {@link #endWrite} or this connector's death. */
  String beginWrite() throws IOException {
    presence.announce();
    String write = presence.name() + "-" + writeCount.incrementAndGet();
    writes.add(write);
    return write;
  }

  void endWrite(String write) {
    writes.remove(write);
  }

  /** Whether the write that made a data file may yet commit it. */
  boolean mayCommit(String file) throws IOException {
    String owner = FileNames.ownerOf(file);
    return owner.equals(presence.name())
        ? writes.contains(FileNames.writeOf(file))
        : presence.isAlive(owner);
  }

  @Override
  public synchronized void close() throws IOException {
    try (presence) {
      held.values().forEach(use -> use.statements = 0);
      drop(key -> true);
    }
  }

  private void drop(Predicate<Key> chosen) throws IOException {
    for (Map.Entry<Key, Use> lease : List.copyOf(held.entrySet())) {
      if (lease.getValue().statements == 0 && chosen.test(lease.getKey())) {
        Files.deleteIfExists(file(lease.getKey()));
        held.remove(lease.getKey());
      }
    }
  }

  private Path file(Key key) {
    return directory.resolve(presence.name() + "." + key.tableId() + "." + key.version());
  }
}
