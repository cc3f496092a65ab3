package dev.sluice.sql.parser;

/**
 * A piece of a statement, at {@code start..end} of its text.
 *
 * @param escapes whether a backslash in it is an escape, as in Hive's row formats and properties
 */
public record Token(Kind kind, int start, int end, boolean escapes) {
  /** The kinds of token. White space and plain comments make none. */
  public enum Kind {
    WORD,
    /** In backticks or double quotes. */
    QUOTED,
    STRING,
    NUMBER,
    PARAMETER,
    /** Any other single character. */
    SYMBOL,
    /** A comment that starts with a plus sign. */
    HINT,
    /** A quote or comment that is still open at the end of the text. */
    UNCLOSED,
    END
  }

  /** Whether this is a word, given in upper case, or a symbol. */
  public boolean is(String sql, String text) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL)
        && end - start == text.length()
        && sql.regionMatches(true, start, text, 0, text.length());
  }

  public String text(String sql) {
    return sql.substring(start, end);
  }
}
