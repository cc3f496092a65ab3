package dev.sluice.loader;

import dev.sluice.loader.guard.Guard;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A catalog's keys and values as they were written. */
final class CatalogConfig {
  private static final Property<String> CONNECTOR_NAME =
      Property.string("connector.name", "the connector that serves this catalog.");
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{ENV:([^}]*)}", Pattern.CASE_INSENSITIVE);
  private static final Pattern QUOTED = Pattern.compile("[\"'\u2018\u201c].*[\"'\u2019\u201d];?");
  private static final Pattern COMMENTED = Pattern.compile("\\s#");
  private static final Pattern SHELL_PATH =
      Pattern.compile("(^|,)\\s*(~|\\$\\w+|\\$\\{\\w+})([/,]|$)");

  private final String subject;
  private final Map<String, String> texts;
  private final Path base;

  /** {@code subject} names the catalog and its source, at the start of a message. */
  CatalogConfig(String subject, Map<String, String> texts, Path base) {
    this.subject = subject;
    this.texts = texts;
    this.base = base;
  }

  String connectorName() {
    String text = texts.get(CONNECTOR_NAME.name());
    if (text == null) {
      throw SluiceException.userError(
          "It does not set connector.name; its keys are "
              + new TreeSet<>(texts.keySet())
              + ". Add a line like connector.name=hive.");
    }
    return resolve(CONNECTOR_NAME, text).strip().toLowerCase(Locale.ROOT);
  }

  /** The values, checked against a connector's declarations. */
  PropertyValues values(List<Property<?>> ofConnector) {
    List<Property<?>> declared = new ArrayList<>(ofConnector);
    declared.add(CONNECTOR_NAME);
    Map<String, String> resolved = new TreeMap<>();
    new TreeMap<>(texts)
        .forEach(
            (key, text) -> resolved.put(key, resolve(PropertyValues.lookUp(declared, key), text)));
    return PropertyValues.parse(declared, resolved, base);
  }

  /** Runs a step of opening the catalog, and names the catalog in its failure. */
  <T> T explaining(Guard.Call<T, IOException> step) {
    try {
      return step.run();
    } catch (IOException | SluiceException e) {
      SluiceException cause = SluiceException.wrap("Its connector failed", e);
      throw new SluiceException(
          cause.kind(), subject + " cannot be opened. " + cause.getMessage(), e);
    }
  }

  private static String resolve(Property<?> property, String text) {
    // Taken as part of a path, quotes or a comment would quietly lead to a new, empty folder.
    if (!property.isSecret()
        && (QUOTED.matcher(text.strip()).matches() || COMMENTED.matcher(text).find())) {
      throw SluiceException.userError(
          "The value of "
              + property.name()
              + " has quotes or a comment, which would count as part of it."
              + " Write the bare value, and put comments on lines of their own.");
    }
    if (!property.isSecret() && SHELL_PATH.matcher(text.strip()).find()) {
      throw SluiceException.userError(
          "The value of "
              + property.name()
              + " has a ~ or a $NAME, which only a shell expands."
              + " Write ${ENV:HOME} or ${ENV:NAME} in its place.");
    }
    return VARIABLE
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(variable(property, found.group(1))));
  }

  private static String variable(Property<?> property, String name) {
    String value = System.getenv(name);
    if (value == null) {
      throw SluiceException.userError(
          property.name()
              + " reads the environment variable "
              + name
              + ", which is not set. Set it, or write the value itself.");
    }
    return value;
  }
}
