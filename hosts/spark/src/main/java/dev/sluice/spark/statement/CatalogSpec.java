package dev.sluice.spark.statement;

import dev.sluice.spi.SluiceException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.internal.SQLConf;
import scala.jdk.javaapi.CollectionConverters;

/**
 * All that any JVM of the cluster needs to open a catalog.
 *
 * @param plugins the plugin folder, as configured
 * @param counters the names of the connector's own counters that should show as metrics
 * @param base the driver's working folder, against which the properties' relative paths resolve
 */
public record CatalogSpec(
    String name, String plugins, List<String> counters, Map<String, String> properties, String base)
    implements Serializable {
  private static final String PLUGINS = "plugins";
  private static final String COUNTERS = "counters";
  private static final String SETTING = "setting.";

  public CatalogSpec {
    counters = List.copyOf(counters);
    properties = Map.copyOf(properties);
  }

  /** Reads the options that follow {@code spark.sql.catalog.NAME.}. */
  public static CatalogSpec of(String name, Map<String, String> options) {
    Map<String, String> properties = new HashMap<>(options);
    properties.keySet().removeIf(key -> key.startsWith(SETTING));
    String plugins = properties.remove(PLUGINS);
    if (plugins == null) {
      throw SluiceException.userError(
          "Catalog "
              + name
              + " has no plugins to load. Set "
              + sparkKey(name, PLUGINS)
              + " to the plugins folder of the Sluice distribution.");
    }
    List<String> counters =
        Stream.ofNullable(properties.remove(COUNTERS))
            .flatMap(names -> Arrays.stream(names.split(",", -1)))
            .map(String::strip)
            .filter(counter -> !counter.isEmpty())
            .toList();
    return new CatalogSpec(
        name, plugins, counters, properties, Path.of("").toAbsolutePath().toString());
  }

  /** The name of one of the catalog's options in Spark's configuration. */
  public String sparkKey(String option) {
    return sparkKey(name, option);
  }

  /** The catalog's settings in the calling thread's Spark session, as they are now. */
  Map<String, String> sessionSettings() {
    String prefix = sparkKey(SETTING);
    Map<String, String> settings = new HashMap<>();
    CollectionConverters.asJava(SQLConf.get().getAllConfs())
        .forEach(
            (key, value) -> {
              if (key.startsWith(prefix)) {
                settings.put(key.substring(prefix.length()), value);
              }
            });
    return settings;
  }

  /** Leaves the properties out, since they may be secret. */
  @Override
  public String toString() {
    return name;
  }

  private static String sparkKey(String catalog, String option) {
    return "spark.sql.catalog." + catalog + "." + option;
  }
}
