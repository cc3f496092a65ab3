package dev.sluice.loader;

import static java.util.Objects.requireNonNull;

import dev.sluice.loader.guard.Guard;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** A plugin's providers by connector name, and the settings that they declare. */
record Providers(Map<String, ConnectorProvider> byName, List<Property<?>> settings) {
  static final Providers NONE = new Providers(Map.of(), List.of());

  private static final Pattern CONNECTOR_NAME = Pattern.compile("[a-z][a-z0-9_-]*");

  /**
   * Runs a plugin's first code. Whoever needs all plugins waits for that, so it gets a thread of
   * its own, which is left behind if it takes too long.
   */
  static Providers start(String plugin, ClassLoader classes, Duration patience) {
    FutureTask<Providers> finding = new FutureTask<>(() -> find(plugin, classes));
    Thread thread = new Thread(null, finding, "sluice-start-" + plugin, 0, false);
    thread.setDaemon(true);
    thread.start();
    try {
      return finding.get(patience.toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw SluiceException.wrap("Plugin " + plugin + " failed", requireNonNull(e.getCause()));
    } catch (TimeoutException e) {
      throw SluiceException.userError(
          "its providers were not made within "
              + patience.toSeconds()
              + " s; only create() may wait for a server");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SluiceException(SluiceException.Kind.CANCELLED, "it was interrupted", e);
    } finally {
      finding.cancel(true);
    }
  }

  private static Providers find(String plugin, ClassLoader classes) {
    Guard guard = new Guard(plugin, classes);
    List<ConnectorProvider> found =
        guard.call(
            "new ConnectorProvider",
            () ->
                ServiceLoader.load(ConnectorProvider.class, classes).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList());
    Map<String, ConnectorProvider> byName = new TreeMap<>();
    List<Property<?>> settings = new ArrayList<>();
    for (ConnectorProvider own : found) {
      ConnectorProvider provider = guard.wrap(own);
      String connector = provider.name();
      if (!CONNECTOR_NAME.matcher(connector).matches()) {
        throw SluiceException.userError(
            "the connector name '" + connector + "' is not a lower-case word");
      } else if (byName.put(connector, provider) != null) {
        throw SluiceException.userError("two of its providers are named " + connector);
      }
      settings.addAll(provider.settings());
    }
    return new Providers(byName, List.copyOf(settings));
  }
}
