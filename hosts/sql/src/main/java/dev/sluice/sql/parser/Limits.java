package dev.sluice.sql.parser;

import dev.sluice.spi.SluiceException;

/** The bounds on a statement's text, past which it is refused before any recursion sees it. */
public final class Limits {
  /** The most characters in one statement. */
  public static final int MAX_LENGTH = 16 << 20;

  /** How deep parentheses, brackets, CASE expressions and types may nest. */
  public static final int MAX_NESTING = 100;

  /** How deep a query's tree may be. Each operator of a chain such as a + b + c is one level. */
  public static final int MAX_DEPTH = 300;

  /** The most operators between one pair of parentheses or commas. */
  public static final int MAX_OPERATORS = 10_000;

  private Limits() {}

  /** Refuses a statement of more than {@link #MAX_LENGTH} characters. */
  public static void checkLength(long length) {
    if (length > MAX_LENGTH) {
      throw new SluiceException(
          SluiceException.Kind.LIMIT_EXCEEDED,
          "The statement is too long: the limit is "
              + MAX_LENGTH
              + " characters. Split it, or put its values in a table.");
    }
  }

  static SluiceException tooDeep(String place, int limit) {
    return new SluiceException(
        SluiceException.Kind.LIMIT_EXCEEDED,
        "The statement nests too deeply at "
            + place
            + "\nThe limit is "
            + limit
            + " levels. Flatten it, or move a part into a WITH clause.");
  }

  /** Checks a query's nesting and its chains of operators, one token at a time. */
  static final class Check {
    private final String sql;
    private final int[] operators = new int[MAX_NESTING + 1];
    private int depth;
    private int longestChain;
    private int typeDepth;
    private boolean afterTypeWord;

    Check(String sql) {
      this.sql = sql;
    }

    void accept(Token token) {
      followTypes(token);
      if (token.is(sql, "(") || token.is(sql, "[") || token.is(sql, "CASE")) {
        if (++depth > MAX_NESTING) {
          throw tooDeep(Places.at(sql, token.start()), MAX_NESTING);
        }
        operators[depth] = 0;
      } else if (token.is(sql, ")") || token.is(sql, "]") || token.is(sql, "END")) {
        depth = Math.max(0, depth - 1);
      } else if (token.is(sql, ",") || token.is(sql, "WHEN")) {
        operators[depth] = 0;
      } else if (isOperator(token) && ++operators[depth] > MAX_OPERATORS) {
        throw new SluiceException(
            SluiceException.Kind.LIMIT_EXCEEDED,
            "The expression is too long at "
                + Places.at(sql, token.start())
                + "\nThe limit is "
                + MAX_OPERATORS
                + " operators in a row. Use an IN list, or join a table of the values.");
      }
      longestChain = Math.max(longestChain, operators[depth]);
    }

    /** The most operators in a row so far. */
    int longestChain() {
      return longestChain;
    }

    private void followTypes(Token token) {
      if (afterTypeWord && token.is(sql, "<") && ++typeDepth > MAX_NESTING) {
        throw tooDeep(Places.at(sql, token.start()), MAX_NESTING);
      } else if (typeDepth > 0 && token.is(sql, ">")) {
        typeDepth--;
      }
      afterTypeWord = token.is(sql, "ARRAY") || token.is(sql, "MAP") || token.is(sql, "STRUCT");
    }

    private boolean isOperator(Token token) {
      return token.kind() == Token.Kind.SYMBOL
          || token.is(sql, "AND")
          || token.is(sql, "OR")
          || token.is(sql, "NOT");
    }
  }
}
