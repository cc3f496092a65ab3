package dev.sluice.loader.guard;

import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Makes calls into one plugin. */
public final class Guard {
  /** A call with a result, which may declare {@code E}. */
  public interface Call<T, E extends Exception> {
    T run() throws E;
  }

  /** A call with no result, which may declare {@code E}. */
  public interface Action<E extends Exception> {
    void run() throws E;
  }

  private final String plugin;
  private final ClassLoader loader;

  public Guard(String plugin, ClassLoader loader) {
    this.plugin = plugin;
    this.loader = loader;
  }

  /** Wraps a provider, and with it every object that it leads to. */
  public ConnectorProvider wrap(ConnectorProvider provider) {
    return new GuardedProvider(this, provider);
  }

  /** Calls the plugin, and refuses a null result. */
  public <T, E extends Exception> T call(String method, Call<T, E> call) throws E {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    T result;
    try {
      result = call.run();
    } catch (Throwable e) {
      if (e instanceof IOException) {
        throw e;
      }
      throw SluiceException.wrap("Plugin " + plugin + " failed in " + method + "()", e);
    } finally {
      thread.setContextClassLoader(before);
    }
    if (result == null) {
      throw breach(method, "null");
    }
    return result;
  }

  @Override
  public String toString() {
    return "plugin " + plugin;
  }

  <E extends Exception> void run(String method, Action<E> action) throws E {
    Boolean unused =
        call(
            method,
            () -> {
              action.run();
              return true;
            });
  }

  /**
   * Copies the list inside the call, since a plugin's own kind of list may compute as it is read.
   */
  <T, E extends Exception> List<T> list(String method, Call<List<T>, E> call) throws E {
    return call(
        method,
        () -> {
          List<T> list = call.run();
          if (list == null) {
            throw breach(method, "null");
          }
          List<T> copy = new ArrayList<>(list);
          if (copy.contains(null)) {
            throw breach(method, "a list that holds null");
          }
          return Collections.unmodifiableList(copy);
        });
  }

  SluiceException breach(String method, String returned) {
    return new SluiceException(
        SluiceException.Kind.INTERNAL,
        "Plugin "
            + plugin
            + " broke the connector contract: "
            + method
            + "() returned "
            + returned
            + ". Report this to the plugin's authors.");
  }
}
