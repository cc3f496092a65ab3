package dev.sluice.sql.index;

import java.util.List;
import java.util.stream.Collectors;

/** A condition in Sluice's SQL and in DuckDB's, which spells MATCH with regular expressions. */
record Condition(String sluice, String duck) {
  static Condition of(String both) {
    return new Condition(both, both);
  }

  /** A MATCH of lower-case ASCII words. */
  static Condition match(String column, String form, List<String> words) {
    List<String> parts =
        form.equals("MATCH_PHRASE") ? List.of(String.join("[^a-z0-9]+", words)) : words;
    String duck =
        parts.stream()
            .map(
                part ->
                    "regexp_matches(lower("
                        + column
                        + "), '(^|[^a-z0-9])"
                        + part
                        + "([^a-z0-9]|$)')")
            .collect(Collectors.joining(form.equals("MATCH_ALL") ? " AND " : " OR ", "(", ")"));
    return new Condition(column + " " + form + " '" + String.join(" ", words) + "'", duck);
  }

  Condition join(String operator, Condition other) {
    return new Condition(
        "(" + sluice + " " + operator + " " + other.sluice + ")",
        "(" + duck + " " + operator + " " + other.duck + ")");
  }

  Condition not() {
    return new Condition("(NOT " + sluice + ")", "(NOT " + duck + ")");
  }
}
