package dev.sluice.loader;

import static java.util.Objects.requireNonNull;

import dev.sluice.loader.check.PluginCheck;
import dev.sluice.loader.check.Release;
import dev.sluice.loader.check.Verdict;
import dev.sluice.loader.jar.PluginClassLoader;
import dev.sluice.loader.jar.PluginJars;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One loading of a plugin's jars. It is held by its folder and by each connector that it made. */
final class Generation extends Counted {
  private static final Duration TIME_TO_START = Duration.ofSeconds(30);

  private final long number;
  private final PluginStatus status;
  private @Nullable PluginClassLoader loader;
  private Providers providers = Providers.NONE;
  private volatile boolean retired;

  /** Checks and loads a plugin. The outcome, good or bad, is in {@link #status()}. */
  Generation(String name, Path plugin, long number) {
    this.number = number;
    this.status = load(name, plugin);
    if (status.refusal().isPresent()) {
      release();
    }
  }

  long number() {
    return number;
  }

  PluginStatus status() {
    return status;
  }

  ConnectorProvider provider(String connector) {
    ConnectorProvider provider = providers.byName().get(connector);
    if (provider == null) {
      throw SluiceException.userError(
          "Plugin "
              + status.name()
              + " no longer provides the connector "
              + connector
              + ". Install a build that does.");
    }
    return provider;
  }

  List<Property<?>> settings() {
    return providers.settings();
  }

  boolean isRetired() {
    return retired;
  }

  /** Ends the folder's hold. Connectors that are in use keep the classes until they close. */
  void retire() {
    retired = true;
    if (status.refusal().isEmpty()) {
      release();
    }
  }

  @Override
  void dispose() throws IOException {
    PluginClassLoader open = loader;
    loader = null;
    if (open != null) {
      open.close();
    }
  }

  @Override
  public String toString() {
    return "plugin " + status.name();
  }

  private PluginStatus load(String name, Path plugin) {
    Verdict verdict;
    try {
      PluginJars jars = PluginJars.openCopies(plugin);
      loader = new PluginClassLoader(name + "#" + number, jars);
      verdict = PluginCheck.of(name, jars, Release.CURRENT.api());
    } catch (IOException e) {
      verdict = PluginCheck.unreadable(name, Release.CURRENT.api(), e);
    }
    if (!verdict.loads()) {
      return PluginStatus.refused(name, verdict.stamp(), String.join(" ", verdict.reasons()));
    }
    try {
      providers = Providers.start(name, requireNonNull(loader), TIME_TO_START);
      return new PluginStatus(
          name, verdict.stamp(), List.copyOf(providers.byName().keySet()), Optional.empty());
    } catch (SluiceException e) {
      Throwable root = e;
      for (int depth = 0; root.getCause() != null && depth < 10; depth++) {
        root = root.getCause();
      }
      String cause =
          e.getMessage()
              + (root.equals(e) || root.equals(e.getCause()) ? "" : ", caused by " + root);
      return PluginStatus.refused(
          name,
          verdict.stamp(),
          "It did not start (" + cause + "). Install a whole, working build.");
    }
  }
}
