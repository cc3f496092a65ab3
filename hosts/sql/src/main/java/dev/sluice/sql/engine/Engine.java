package dev.sluice.sql.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Striped;
import dev.sluice.loader.Catalog;
import dev.sluice.loader.Plugins;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.runtime.worker.WorkerPool;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.scan.Scan;
import dev.sluice.sql.plan.QueryPlanner;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReadWriteLock;

/** The catalogs of one directory, with their plugins, plans and pools. Safe for any thread. */
public final class Engine implements AutoCloseable {
  private static final int TABLE_LOCKS = 1024;

  private final Path directory;
  private final Plugins plugins;
  private final Map<String, Catalog> catalogs = new ConcurrentHashMap<>();
  private final Map<ScanRuntime.Options, ScanRuntime> runtimes = new LinkedHashMap<>();
  private final Map<String, Boolean> local = new ConcurrentHashMap<>();
  private final QueryPlanner planner = new QueryPlanner();
  private final Striped<ReadWriteLock> tableLocks = Striped.lazyWeakReadWriteLock(TABLE_LOCKS);
  private final ExecutorService helpers =
      Executors.newCachedThreadPool(WorkerPool.daemons("statement"));
  private final Settings settings;

  /** Finds the catalog files and the plugins, and opens none of them. */
  public Engine(Path catalogDirectory, Path pluginDirectory) {
    directory = catalogDirectory.toAbsolutePath().normalize();
    plugins = Plugins.in(pluginDirectory);
    settings = new Settings(plugins, directory);
    catalogs.putAll(plugins.catalogs(directory));
  }

  /**
   * Starts a session. Sessions whose {@link RuntimeProperties} come to the same share their pools,
   * and what a session leaves open is as the first session has it.
   */
  public synchronized Session session(String user, PropertyValues runtimeProperties) {
    ScanRuntime.Options first =
        runtimes.keySet().stream().findFirst().orElseGet(ScanRuntime.Options::defaults);
    ScanRuntime.Options options = RuntimeProperties.apply(first, runtimeProperties);
    return new Session(this, runtimes.computeIfAbsent(options, ScanRuntime::new), user);
  }

  /** The catalogs' names in order, those whose files were just added included. */
  public List<String> catalogNames() {
    plugins
        .catalogs(directory)
        .forEach(
            (name, catalog) -> {
              if (catalogs.putIfAbsent(name, catalog) != null) {
                catalog.close();
              }
            });
    return catalogs.keySet().stream().sorted().toList();
  }

  /**
   * The catalog of a lower-case name.
   *
   * @throws SluiceException if there is none
   */
  public Catalog catalog(String name) {
    if (!catalogs.containsKey(name) && !catalogNames().contains(name)) {
      throw new SluiceException(
          SluiceException.Kind.NOT_FOUND,
          "Catalog "
              + name
              + " does not exist. "
              + (catalogs.isEmpty() ? "" : "Use one of " + catalogNames() + ". ")
              + "To add it, write "
              + directory
              + File.separator
              + name
              + ".properties.");
    }
    return requireNonNull(catalogs.get(name));
  }

  /**
   * Starts opening, in the background, the catalogs that a text seems to name. Their plugins then
   * load while the caller loads the planner. A failure is left for the statement to meet.
   */
  public void openAhead(String sql) {
    String text = sql.toLowerCase(Locale.ROOT);
    for (Catalog catalog : catalogs.values()) {
      if (text.contains(catalog.name() + ".")) {
        Future<?> unused = helpers.submit(() -> catalog.lease().close());
      }
    }
  }

  /** The catalog that a session starts in, if there is just one. */
  Optional<String> onlyCatalog() {
    return catalogs.size() == 1 ? catalogs.keySet().stream().findAny() : Optional.empty();
  }

  /** Whether a catalog has been scanned, and always in its own storage on this machine. */
  public boolean isLocal(String catalog) {
    return local.getOrDefault(catalog, false);
  }

  void noteScan(String catalog, Scan.Locality locality) {
    if (locality != Scan.Locality.LOCAL) {
      local.put(catalog, false);
    } else if (!local.containsKey(catalog)) {
      local.putIfAbsent(catalog, true);
    }
  }

  public Plugins plugins() {
    return plugins;
  }

  public QueryPlanner planner() {
    return planner;
  }

  public Settings settings() {
    return settings;
  }

  /** Threads for statements that their callers may have to abandon. */
  public Executor helpers() {
    return helpers;
  }

  /** The lock by which this engine's updates of a table stop conflicting with each other. */
  public ReadWriteLock updateLock(QualifiedName table) {
    return tableLocks.get(table);
  }

  @Override
  public synchronized void close() {
    runtimes.values().forEach(ScanRuntime::close);
    helpers.shutdown();
    plugins.close();
  }
}
