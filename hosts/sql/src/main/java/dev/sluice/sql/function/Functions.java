package dev.sluice.sql.function;

import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a function by its name, in any case, and the types of its arguments. */
public final class Functions {
  private static final Map<String, String> ALIASES =
      Map.ofEntries(
          Map.entry("||", "concat"),
          Map.entry("char_length", "length"),
          Map.entry("character_length", "length"),
          Map.entry("len", "length"),
          Map.entry("substr", "substring"),
          Map.entry("translate3", "translate"),
          Map.entry("string_to_array", "split"),
          Map.entry("strpos", "instr"),
          Map.entry("locate", "position"),
          Map.entry("lcase", "lower"),
          Map.entry("ucase", "upper"),
          Map.entry("ceiling", "ceil"),
          Map.entry("pow", "power"),
          Map.entry("date_part", "extract"),
          Map.entry("to_date", "date"),
          Map.entry("size", "cardinality"));

  private static final Map<String, List<Form>> FORMS =
      Stream.of(
              StringFunctions.all(),
              EditingFunctions.all(),
              RegexFunctions.all(),
              NumberFunctions.all(),
              TimeFunctions.all(),
              TimeText.all(),
              NestedFunctions.all(),
              BitmapFunctions.all())
          .flatMap(List::stream)
          .collect(Collectors.groupingBy(form -> form.function().name()));

  private Functions() {}

  /** The forms that a name has, if any. Names that start with $ are the planner's own. */
  public static List<Form> forms(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return FORMS.getOrDefault(ALIASES.getOrDefault(lower, lower), List.of());
  }

  /**
   * The first form that fits, preferring one with no conversion by text. An untyped NULL is empty.
   */
  public static Optional<Form> find(String name, List<Optional<Type>> arguments) {
    return Stream.of(false, true)
        .flatMap(coercing -> forms(name).stream().filter(form -> form.fits(arguments, coercing)))
        .findFirst();
  }
}
