package dev.sluice.spi.config;

import dev.sluice.spi.SluiceException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of a catalog property or session setting. Keep it in a constant and read its
 * value with {@link PropertyValues#get}. It is immutable. Values are JDK types, so that they
 * outlive a plugin reload.
 *
 * @since 14.0
 */
public final class Property<T> {
  private static final Pattern SIZE = Pattern.compile("(\\d{1,18})\\s*(?:([kmgt])i?b?|b)?");
  private static final Pattern URI_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/");

  private final String name;
  private final String description;
  private final String expected;
  private final BiFunction<String, Path, Optional<T>> parser;
  private final @Nullable T defaultValue;
  private final boolean secret;

  private Property(
      String name,
      String description,
      String expected,
      BiFunction<String, Path, Optional<T>> parser,
      @Nullable T defaultValue,
      boolean secret) {
    this.name = name;
    this.description = description;
    this.expected = expected;
    this.parser = parser;
    this.defaultValue = defaultValue;
    this.secret = secret;
  }

  private static <T> Property<T> of(
      String name,
      String description,
      String expected,
      BiFunction<String, Path, Optional<T>> parser) {
    return new Property<>(name, description, expected, parser, null, false);
  }

  /** Any text. */
  public static Property<String> string(String name, String description) {
    return of(name, description, "text", (text, base) -> Optional.of(text));
  }

  /** {@code true} or {@code false}; also {@code on}, {@code off}, {@code 1} and {@code 0}. */
  public static Property<Boolean> bool(String name, String description) {
    return of(
        name,
        description,
        "true or false",
        (text, base) ->
            switch (text.toLowerCase(Locale.ROOT)) {
              case "true", "on", "1" -> Optional.of(true);
              case "false", "off", "0" -> Optional.of(false);
              default -> Optional.empty();
            });
  }

  /** A whole number from {@code min} to {@code max}. */
  public static Property<Integer> integer(String name, String description, int min, int max) {
    String expected = (min == 1 ? "a positive" : "a") + " whole number from " + min + " to " + max;
    return of(
        name,
        description,
        expected,
        (text, base) -> Optional.of(Integer.parseInt(text)).filter(n -> n >= min && n <= max));
  }

  /** A number of bytes, with an optional binary unit as in {@code 64MB}. */
  public static Property<Long> size(String name, String description) {
    return of(
        name,
        description,
        "a size of 0 or more, such as 4096 or 64MB",
        (text, base) -> parseSize(text));
  }

  /** One of some lower-case words, given in any case. */
  public static Property<String> choice(String name, String description, List<String> choices) {
    List<String> allowed = List.copyOf(choices);
    return of(
        name,
        description,
        "one of " + String.join(", ", allowed),
        (text, base) -> Optional.of(text.toLowerCase(Locale.ROOT)).filter(allowed::contains));
  }

  /** A URI, kept as it is, or a local path, made absolute against the catalog's folder. */
  public static Property<String> location(String name, String description) {
    return of(name, description, "a path or a URI", Property::parseLocation);
  }

  /** Comma-separated {@link #location locations}. */
  public static Property<List<String>> locations(String name, String description) {
    return of(
        name,
        description,
        "paths or URIs separated by commas",
        (text, base) ->
            Optional.of(
                Arrays.stream(text.split(","))
                    .flatMap(part -> parseLocation(part.strip(), base).stream())
                    .toList()));
  }

  /** This property with a value for when it is not set. */
  public Property<T> withDefault(T value) {
    return new Property<>(name, description, expected, parser, value, secret);
  }

  /** This property as one whose value hosts never show. */
  public Property<T> asSecret() {
    return new Property<>(name, description, expected, parser, defaultValue, true);
  }

  /** The key in a catalog, or the name in {@code SET}. */
  public String name() {
    return name;
  }

  public String description() {
    return description;
  }

  Optional<T> defaultValue() {
    return Optional.ofNullable(defaultValue);
  }

  public boolean isSecret() {
    return secret;
  }

  /**
   * Reads a value, ignoring the white space around it.
   *
   * @param base the folder against which a relative location resolves
   * @throws SluiceException if the text is not a value of this property
   */
  public T parse(String text, Path base) {
    try {
      return parser.apply(text.strip(), base).orElseThrow(() -> invalid(text));
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw invalid(text);
    }
  }

  @Override
  public String toString() {
    return name;
  }

  private SluiceException invalid(String text) {
    String shown = secret ? "value" : "value '" + text + "'";
    return SluiceException.userError(
        "Invalid " + shown + " for " + name + ": it must be " + expected + ".");
  }

  private static Optional<Long> parseSize(String text) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      return Optional.empty();
    }
    int shift = size.group(2) == null ? 0 : 10 * ("kmgt".indexOf(size.group(2)) + 1);
    return Optional.of(Math.multiplyExact(Long.parseLong(size.group(1)), 1L << shift));
  }

  private static Optional<String> parseLocation(String text, Path base) {
    if (text.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        URI_SCHEME.matcher(text).lookingAt()
            ? text
            : base.resolve(text).toAbsolutePath().normalize().toString());
  }
}
