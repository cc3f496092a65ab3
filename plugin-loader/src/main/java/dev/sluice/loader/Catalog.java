package dev.sluice.loader;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A named configuration of a connector. It opens on its first lease, and tries again at the next
 * one if that fails, so an unreachable server blocks only its own catalog. Safe for any thread.
 */
public final class Catalog implements AutoCloseable {
  private final Plugins plugins;
  private final String name;
  private final Supplier<CatalogConfig> config;
  private final ReentrantLock opening = new ReentrantLock();
  private final AtomicReference<@Nullable OpenConnector> current = new AtomicReference<>();
  private volatile boolean closed;

  Catalog(Plugins plugins, String name, Supplier<CatalogConfig> config) {
    this.plugins = plugins;
    this.name = name;
    this.config = config;
  }

  public String name() {
    return name;
  }

  /** The catalog's {@code connector.name}. Asking loads no plugin. */
  public String connectorName() {
    OpenConnector open = current.get();
    CatalogConfig known = open == null ? config.get() : open.config;
    return known.explaining(known::connectorName);
  }

  /** Whether the connector declares a key as one whose value must never be shown. */
  public boolean isSecret(String key) {
    return plugins.provider(connectorName()).catalogProperties().stream()
        .anyMatch(property -> property.isSecret() && property.name().equals(key));
  }

  /**
   * Takes hold of the connector for one statement.
   *
   * @throws SluiceException if the configuration is wrong, the plugin is refused, or it cannot
   *     connect
   */
  public Lease lease() {
    while (true) {
      OpenConnector open = current.get();
      if (!isServing(open)) {
        open();
      } else if (requireNonNull(open).tryRetain()) {
        return new Lease(open);
      }
    }
  }

  /** Closes the connector, as soon as it has no open lease. */
  @Override
  public void close() {
    closed = true;
    plugins.forget(this);
    release(current.getAndSet(null));
  }

  /** If the catalog is open on {@code old}, opens the same configuration on {@code next}. */
  Optional<OpenConnector> openSuccessor(@Nullable Generation old, Generation next) {
    OpenConnector open = current.get();
    if (open == null || open.generation != old || !next.tryRetain()) {
      return Optional.empty();
    }
    return Optional.of(OpenConnector.open(name, open.config, next, plugins.clock()));
  }

  void install(OpenConnector next) {
    release(current.getAndSet(next));
    if (closed) {
      close();
    }
  }

  private void open() {
    try {
      opening.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SluiceException(
          SluiceException.Kind.CANCELLED, "Interrupted while catalog " + name + " was opening.", e);
    }
    try {
      if (closed) {
        throw SluiceException.userError("Catalog " + name + " has been closed. Declare it again.");
      }
      if (!isServing(current.get())) {
        install(plugins.open(name, config.get()));
      }
    } finally {
      opening.unlock();
    }
  }

  /**
   * A connector is on a retired generation if it was still opening when its plugin was reloaded.
   */
  private static boolean isServing(@Nullable OpenConnector open) {
    return open != null && !open.generation.isRetired();
  }

  private static void release(@Nullable OpenConnector open) {
    if (open != null) {
      open.release();
    }
  }
}
