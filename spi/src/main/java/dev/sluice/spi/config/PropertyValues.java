package dev.sluice.spi.config;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a catalog or session has set. Immutable.
 *
 * @since 14.0
 */
public final class PropertyValues {
  /** No values: every property has its default. */
  public static final PropertyValues DEFAULTS = new PropertyValues(Map.of());

  private final Map<String, Object> values;

  private PropertyValues(Map<String, Object> values) {
    this.values = values;
  }

  /**
   * Checks texts against declarations.
   *
   * @param base the folder against which relative locations resolve
   * @throws SluiceException for an undeclared name or an invalid value
   */
  public static PropertyValues parse(
      Collection<? extends Property<?>> declared, Map<String, String> texts, Path base) {
    Map<String, Object> values = new HashMap<>();
    texts.forEach((name, text) -> values.put(name, lookUp(declared, name).parse(text, base)));
    return new PropertyValues(values);
  }

  /**
   * Finds a declaration by name.
   *
   * @throws SluiceException naming the nearest declared name, if there is none
   */
  public static Property<?> lookUp(Collection<? extends Property<?>> declared, String name) {
    for (Property<?> property : declared) {
      if (property.name().equals(name)) {
        return property;
      }
    }
    String remedy =
        declared.stream()
            .map(Property::name)
            .min(Comparator.comparingInt(known -> editDistance(known, name)))
            .map(nearest -> "Did you mean '" + nearest + "'?")
            .orElse("There are none to set, so remove it.");
    throw SluiceException.userError("Unknown setting '" + name + "'. " + remedy);
  }

  /** These values with one more. */
  public <T> PropertyValues with(Property<T> property, T value) {
    Map<String, Object> changed = new HashMap<>(values);
    changed.put(property.name(), requireNonNull(value));
    return new PropertyValues(changed);
  }

  /** The value that was set, or else the default, or else nothing. */
  // A value was parsed by, or set with, the declaration of its name.
  @SuppressWarnings("unchecked")
  public <T> Optional<T> find(Property<T> property) {
    Object value = values.get(property.name());
    return value == null ? property.defaultValue() : Optional.of((T) value);
  }

  /**
   * The value that was set, or else the default.
   *
   * @throws SluiceException if there is neither
   */
  public <T> T get(Property<T> property) {
    return find(property)
        .orElseThrow(
            () ->
                SluiceException.userError(
                    property.name()
                        + " is required but not set. Add it: "
                        + property.description()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PropertyValues that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  /** Lists the names only, since values may be secret. */
  @Override
  public String toString() {
    return new TreeSet<>(values.keySet()).toString();
  }

  private static int editDistance(String from, String to) {
    int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = costs[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = costs[j + 1];
        costs[j + 1] = Math.min(replace, Math.min(costs[j], diagonal) + 1);
      }
    }
    return costs[to.length()];
  }
}
