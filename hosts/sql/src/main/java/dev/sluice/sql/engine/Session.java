package dev.sluice.sql.engine;

import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** One user's current schema and settings. A statement keeps those that it began with. */
public final class Session {
  private final Engine engine;
  private final ScanRuntime runtime;
  private final String user;
  private Map<String, String> texts = Map.of();
  private volatile PropertyValues settings = PropertyValues.DEFAULTS;
  private volatile Namespace namespace;

  Session(Engine engine, ScanRuntime runtime, String user) {
    this.engine = engine;
    this.runtime = runtime;
    this.user = user;
    this.namespace = new Namespace(engine.onlyCatalog(), Optional.empty());
  }

  /** Starts a statement, whose hints override the session's settings. The caller closes it. */
  public Transaction begin(Map<String, String> hints) {
    return new Transaction(this, runtime.begin(user, engine.settings().apply(settings, hints)));
  }

  /** Changes all of some settings, or none. An empty value restores the default. */
  public synchronized void set(Map<String, Optional<String>> changes) {
    Map<String, String> changed = new HashMap<>(texts);
    changes.forEach(
        (name, text) ->
            changed.compute(engine.settings().find(name).name(), (key, old) -> text.orElse(null)));
    // A reloaded plugin may have dropped a setting, which must not block the others.
    changed.keySet().removeIf(name -> !changes.containsKey(name) && !isDeclared(name));
    settings = engine.settings().apply(PropertyValues.DEFAULTS, changed);
    texts = changed;
  }

  public void use(Namespace value) {
    namespace = value;
  }

  public Namespace namespace() {
    return namespace;
  }

  public Engine engine() {
    return engine;
  }

  public String user() {
    return user;
  }

  private boolean isDeclared(String name) {
    try {
      engine.settings().find(name);
      return true;
    } catch (SluiceException e) {
      return false;
    }
  }
}
