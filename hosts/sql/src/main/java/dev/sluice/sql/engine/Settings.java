package dev.sluice.sql.engine;

import dev.sluice.loader.Plugins;
import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The settings that the runtime and the plugins declare. */
public final class Settings {
  private static final Map<String, Property<?>> OF_RUNTIME =
      RuntimeSettings.ALL.stream().collect(Collectors.toUnmodifiableMap(Property::name, p -> p));

  private final Plugins plugins;
  private final Path base;

  Settings(Plugins plugins, Path base) {
    this.plugins = plugins;
    this.base = base;
  }

  /** Every declaration, by name. This loads all plugins. */
  public List<Property<?>> declared() {
    Map<String, Property<?>> all = new TreeMap<>(OF_RUNTIME);
    plugins.settings().forEach(setting -> all.putIfAbsent(setting.name(), setting));
    return List.copyOf(all.values());
  }

  /**
   * Checks some texts, and adds them to values.
   *
   * @throws SluiceException for an unknown name or an invalid value
   */
  PropertyValues apply(PropertyValues values, Map<String, String> texts) {
    PropertyValues changed = values;
    for (Map.Entry<String, String> text : texts.entrySet()) {
      changed = with(changed, find(text.getKey()), text.getValue());
    }
    return changed;
  }

  Property<?> find(String name) {
    Property<?> own = OF_RUNTIME.get(name);
    return own != null ? own : PropertyValues.lookUp(declared(), name);
  }

  private <T> PropertyValues with(PropertyValues values, Property<T> setting, String text) {
    return values.with(setting, setting.parse(text, base));
  }
}
