package dev.sluice.loader;

import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The plugins of one directory, and the catalogs that run on them. A plugin is checked and loaded
 * when it is first needed, and one that is refused leaves the others alone. Safe for any thread.
 */
public final class Plugins implements AutoCloseable {
  private final PluginDirectory directory;
  private final Clock clock;
  private final Set<Catalog> catalogs = ConcurrentHashMap.newKeySet();

  /** Not this object's own lock, which a reload holds while it waits for servers. */
  private final Object settingsLock = new Object();

  private volatile @Nullable List<Property<?>> settings;
  private volatile boolean closed;

  private Plugins(PluginDirectory directory, Clock clock) {
    this.directory = directory;
    this.clock = clock;
  }

  /** Finds the plugins in a directory: each is a folder of jars, or a single jar. */
  public static Plugins in(Path directory) {
    return in(directory, Clock.systemUTC());
  }

  /** Like {@link #in(Path)}, with the clock that connectors are lent. */
  public static Plugins in(Path directory, Clock clock) {
    return new Plugins(new PluginDirectory(directory.toAbsolutePath().normalize()), clock);
  }

  /**
   * Declares a catalog. Nothing is checked or opened before its first {@link Catalog#lease()}.
   *
   * @param properties {@code connector.name}, and the connector's own keys
   * @param base the folder against which relative paths resolve
   */
  public Catalog catalog(String name, Map<String, String> properties, Path base) {
    Map<String, String> copy = Map.copyOf(properties);
    return register(name, () -> new CatalogConfig("Catalog " + name, copy, base));
  }

  /**
   * Declares a catalog for each {@code NAME.properties} in a directory, by lower-case name. A file
   * is read when its catalog is opened, so a bad one fails no other.
   */
  public SortedMap<String, Catalog> catalogs(Path catalogDirectory) {
    SortedMap<String, Catalog> found = new TreeMap<>();
    CatalogFile.list(catalogDirectory)
        .forEach((name, file) -> found.put(name, register(name, file::read)));
    return Collections.unmodifiableSortedMap(found);
  }

  /** Loads every plugin, and tells what became of each. */
  public List<PluginStatus> list() {
    return directory.list();
  }

  /** Loads every plugin, and gives the session settings that they declare. */
  public List<Property<?>> settings() {
    List<Property<?>> known = settings;
    if (known != null) {
      return known;
    }
    synchronized (settingsLock) {
      known = directory.settings();
      settings = known;
      return known;
    }
  }

  /**
   * Loads a plugin's jars as they are now, beside the old ones, and opens its open catalogs on
   * them. New leases then get the new code. The old code is closed when its last lease is.
   *
   * @param name the plugin's folder, which may be new, or a connector that it serves
   * @throws SluiceException if the new jars are refused or cannot open a catalog. Nothing has
   *     changed
   */
  public synchronized PluginStatus reload(String name) {
    checkOpen();
    try {
      directory.discover();
      return replace(name, directory.folder(name));
    } finally {
      synchronized (settingsLock) {
        settings = null;
      }
    }
  }

  private PluginStatus replace(String name, PluginFolder folder) {
    Generation next = folder.loadAfresh();
    Map<Catalog, OpenConnector> successors = new HashMap<>();
    try {
      PluginStatus status = directory.status(folder, next);
      if (status.refusal().isPresent()) {
        throw SluiceException.userError(status.refusalMessage());
      }
      Generation old = folder.loaded();
      for (Catalog catalog : catalogs) {
        catalog.openSuccessor(old, next).ifPresent(opened -> successors.put(catalog, opened));
      }
    } catch (SluiceException e) {
      successors.values().forEach(OpenConnector::release);
      next.retire();
      throw new SluiceException(
          e.kind(), "Cannot reload " + name + ", so nothing has changed. " + e.getMessage(), e);
    }
    successors.forEach(Catalog::install);
    folder.replace(next);
    return next.status();
  }

  /** Closes the catalogs and the plugins, each as soon as it has no open lease. */
  @Override
  public synchronized void close() {
    closed = true;
    settings = null;
    catalogs.forEach(Catalog::close);
    directory.close();
  }

  /** Opens a connector on the generation that serves now. */
  OpenConnector open(String catalog, CatalogConfig config) {
    while (true) {
      checkOpen();
      Generation generation =
          config.explaining(() -> directory.serving(config.connectorName()).current());
      if (generation.tryRetain()) {
        return OpenConnector.open(catalog, config, generation, clock);
      }
    }
  }

  /** The provider that serves a connector name now. */
  ConnectorProvider provider(String connector) {
    return directory.serving(connector).current().provider(connector);
  }

  Clock clock() {
    return clock;
  }

  void forget(Catalog catalog) {
    catalogs.remove(catalog);
  }

  static SluiceException closedError() {
    return SluiceException.userError("The plugins have been closed. Open them again.");
  }

  private Catalog register(String name, Supplier<CatalogConfig> config) {
    checkOpen();
    Catalog catalog = new Catalog(this, name, config);
    catalogs.add(catalog);
    return catalog;
  }

  private void checkOpen() {
    if (closed) {
      throw closedError();
    }
  }
}
