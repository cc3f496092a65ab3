package dev.sluice.loader;

import dev.sluice.spi.SluiceException;
import java.nio.file.Path;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One entry of the plugin directory, and the generation of it that serves new statements. */
final class PluginFolder {
  private final String name;
  private final Path path;
  private final LongSupplier numbers;
  private @Nullable Generation current;
  private boolean closed;

  PluginFolder(String name, Path path, LongSupplier numbers) {
    this.name = name;
    this.path = path;
    this.numbers = numbers;
  }

  /** The serving generation, which the first call loads. */
  synchronized Generation current() {
    checkOpen();
    if (current == null) {
      current = loadAfresh();
    }
    return current;
  }

  /** The serving generation, if one has been asked for. */
  synchronized @Nullable Generation loaded() {
    return current;
  }

  /** Loads the jars as they are now, beside the serving generation. */
  Generation loadAfresh() {
    Generation loaded = new Generation(name, path, numbers.getAsLong());
    // One cancelled statement must not get the plugin refused for all the others.
    if (loaded.status().refusal().isPresent() && Thread.currentThread().isInterrupted()) {
      throw new SluiceException(
          SluiceException.Kind.CANCELLED, "Interrupted while plugin " + name + " was loading.");
    }
    return loaded;
  }

  synchronized void replace(Generation next) {
    if (current != null) {
      current.retire();
    }
    current = next;
  }

  synchronized void close() {
    closed = true;
    if (current != null) {
      current.retire();
      current = null;
    }
  }

  private void checkOpen() {
    if (closed) {
      throw Plugins.closedError();
    }
  }
}
