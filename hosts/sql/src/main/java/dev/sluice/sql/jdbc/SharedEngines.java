package dev.sluice.sql.jdbc;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.sluice.sql.engine.Engine;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An engine for each pair of directories, from its first connection to its last. */
final class SharedEngines {
  private final Map<List<Path>, Engine> engines = new HashMap<>();
  private final Multiset<Engine> users = HashMultiset.create();

  synchronized Engine acquire(Path catalogs, Path plugins) {
    Engine engine =
        engines.computeIfAbsent(List.of(catalogs, plugins), key -> new Engine(catalogs, plugins));
    users.add(engine);
    return engine;
  }

  /** Closes under the lock, so that the next engine of a directory never overlaps this one. */
  synchronized void release(Engine engine) {
    if (users.remove(engine, 1) == 1) {
      engines.values().remove(engine);
      engine.close();
    }
  }
}
