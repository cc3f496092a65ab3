package dev.sluice.loader;

import static java.util.Objects.requireNonNull;

import dev.sluice.loader.check.PluginCheck;
import dev.sluice.loader.check.Release;
import dev.sluice.loader.check.Verdict;
import dev.sluice.loader.guard.Guard;
import dev.sluice.loader.jar.PluginClassLoader;
import dev.sluice.loader.jar.PluginJars;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One loading of a plugin's jars. It is held by its folder and by each connector that it made. */
final class Generation extends Counted {
  private static final Pattern CONNECTOR_NAME = Pattern.compile("[a-z][a-z0-9_-]*");

  private final long number;
  private final Map<String, ConnectorProvider> providers = new TreeMap<>();
  private final List<Property<?>> settings = new ArrayList<>();
  private final PluginStatus status;
  private @Nullable PluginClassLoader loader;
  private volatile boolean retired;

  /** Checks and loads a plugin. The outcome, good or bad, is in {@link #status()}. */
  Generation(String name, Path plugin, long number) {
    this.number = number;
    this.status = load(name, plugin);
    if (status.refusal().isPresent()) {
      providers.clear();
      settings.clear();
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
    ConnectorProvider provider = providers.get(connector);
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
    return Collections.unmodifiableList(settings);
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
      findProviders(name, requireNonNull(loader));
      return new PluginStatus(
          name, verdict.stamp(), List.copyOf(providers.keySet()), Optional.empty());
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

  private void findProviders(String name, ClassLoader classes) {
    Guard guard = new Guard(name, classes);
    List<ConnectorProvider> found =
        guard.call(
            "new ConnectorProvider",
            () ->
                ServiceLoader.load(ConnectorProvider.class, classes).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList());
    for (ConnectorProvider own : found) {
      ConnectorProvider provider = guard.wrap(own);
      String connector = provider.name();
      if (!CONNECTOR_NAME.matcher(connector).matches()) {
        throw SluiceException.userError(
            "the connector name '" + connector + "' is not a lower-case word");
      } else if (providers.put(connector, provider) != null) {
        throw SluiceException.userError("two of its providers are named " + connector);
      }
      settings.addAll(provider.settings());
    }
  }
}
