package dev.sluice.sql.parser;

/** An expression, at {@code start..end} of its statement. Its brackets are balanced. */
public record Excerpt(String statement, int start, int end) {
  @Override
  public String toString() {
    return statement.substring(start, end);
  }
}
