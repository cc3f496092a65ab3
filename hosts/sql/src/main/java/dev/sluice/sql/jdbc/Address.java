package dev.sluice.sql.jdbc;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.sql.engine.Home;
import dev.sluice.sql.engine.RuntimeProperties;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** What a URL and its properties say. The URL is taken literally: nothing in it is decoded. */
public record Address(String url, Path catalogs, PropertyValues properties) {
  static final String PREFIX = "jdbc:sluice:";

  static final Property<String> PLUGINS =
      Property.location("plugins", "The directory of plugins; by default the one beside lib.");
  static final Property<String> USER =
      Property.string("user", "The name that connectors see; by default the login name.");

  /** The properties that a URL may have. */
  public static final List<Property<?>> PROPERTIES =
      Stream.concat(Stream.of(PLUGINS, USER), RuntimeProperties.ALL.stream()).toList();

  static Address parse(String url, Properties info) {
    String[] halves = url.substring(PREFIX.length()).split("\\?", 2);
    Map<String, String> texts = new HashMap<>();
    // Tools put much else among the properties, so only the URL is strict.
    for (Property<?> property : PROPERTIES) {
      Object value = info.getOrDefault(property.name(), info.getProperty(property.name(), ""));
      if (!value.toString().isEmpty()) {
        texts.put(property.name(), value.toString());
      }
    }
    if (halves.length > 1 && !halves[1].isEmpty()) {
      for (String pair : halves[1].split("&", -1)) {
        String[] sides = pair.split("=", 2);
        texts.put(sides[0], sides.length > 1 ? sides[1] : "");
      }
    }
    return new Address(
        url, directory(halves[0]), PropertyValues.parse(PROPERTIES, texts, Path.of("")));
  }

  Path plugins() {
    return properties.find(PLUGINS).map(Path::of).orElseGet(Home::plugins);
  }

  String user() {
    return properties.find(USER).orElseGet(() -> System.getProperty("user.name"));
  }

  private static Path directory(String text) {
    String remedy = "Write jdbc:sluice:DIR, where DIR holds a NAME.properties for each catalog.";
    if (text.isEmpty()) {
      throw SluiceException.userError("The URL names no directory. " + remedy);
    }
    try {
      return Path.of(text).toRealPath();
    } catch (IOException | InvalidPathException e) {
      throw new SluiceException(
          SluiceException.Kind.NOT_FOUND, "There is no directory " + text + ". " + remedy, e);
    }
  }
}
