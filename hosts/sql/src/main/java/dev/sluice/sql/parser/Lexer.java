package dev.sluice.sql.parser;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts SQL into tokens. It knows just enough to tell quotes and comments from the rest, and never
 * fails.
 */
public final class Lexer {
  private static final char END_OF_FILE_MARK = 0x1a;

  private final String sql;
  private int position;
  private @Nullable Token previous;
  private boolean inDefinition;
  private boolean escapes;

  public Lexer(String sql) {
    this(sql, 0);
  }

  /** A lexer of the statements that start at {@code from}. */
  public Lexer(String sql, int from) {
    this.sql = sql;
    this.position = from;
  }

  /** The next token, or one of kind {@code END}. */
  public Token next() {
    skipBlank();
    int start = position;
    Token.Kind kind = start == sql.length() ? Token.Kind.END : scan(sql.charAt(start));
    Token token = new Token(kind, start, position, escapes);
    if (kind != Token.Kind.HINT) {
      followClauses(token);
    }
    return token;
  }

  /** The number of {@code ?} marks in a statement. */
  public static int parameterCount(String sql) {
    int count = 0;
    Lexer lexer = new Lexer(sql);
    for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
      count += token.kind() == Token.Kind.PARAMETER ? 1 : 0;
    }
    return count;
  }

  /** Backslashes escape only in a definition's ROW FORMAT and in its lists of properties. */
  private void followClauses(Token token) {
    Token before = previous;
    previous = token.is(sql, ";") ? null : token;
    if (before == null || previous == null) {
      inDefinition = token.is(sql, "CREATE") || token.is(sql, "ALTER");
      escapes = false;
    } else if (inDefinition && escapes) {
      escapes = !isOneOf(token, ")", "STORED", "LOCATION", "SELECT", "VALUES");
    } else if (inDefinition) {
      inDefinition = !token.is(sql, "SELECT");
      escapes =
          (before.is(sql, "ROW") && token.is(sql, "FORMAT"))
              || (token.is(sql, "(")
                  && isOneOf(before, "PROPERTIES", "TBLPROPERTIES", "SERDEPROPERTIES"));
    }
  }

  private boolean isOneOf(Token token, String... texts) {
    return Arrays.stream(texts).anyMatch(text -> token.is(sql, text));
  }

  private Token.Kind scan(char first) {
    if (first == '\'') {
      return quoted(first, Token.Kind.STRING);
    } else if (first == '"' || first == '`') {
      return quoted(first, Token.Kind.QUOTED);
    } else if (first == '/' && at(position + 1) == '*') {
      int close = sql.indexOf("*/", position + 2);
      position = close < 0 ? sql.length() : close + 2;
      return close < 0 ? Token.Kind.UNCLOSED : Token.Kind.HINT;
    } else if (isDigit(first)) {
      return number();
    } else if (isWordPart(first)) {
      return word();
    }
    position++;
    return first == '?' ? Token.Kind.PARAMETER : Token.Kind.SYMBOL;
  }

  private Token.Kind quoted(char quote, Token.Kind kind) {
    for (position++; position < sql.length(); position++) {
      char c = sql.charAt(position);
      if ((c == '\\' && escapes && quote != '`') || (c == quote && at(position + 1) == quote)) {
        position++;
      } else if (c == quote) {
        position++;
        return kind;
      }
    }
    position = sql.length();
    return Token.Kind.UNCLOSED;
  }

  private Token.Kind word() {
    while (isWordPart(at(position))) {
      position++;
    }
    return Token.Kind.WORD;
  }

  private Token.Kind number() {
    skipDigits();
    if (at(position) == '.' && isDigit(at(position + 1))) {
      position++;
      skipDigits();
    }
    int sign = at(position + 1) == '-' || at(position + 1) == '+' ? 1 : 0;
    if ((at(position) | 0x20) == 'e' && isDigit(at(position + 1 + sign))) {
      position += 1 + sign;
      skipDigits();
    }
    return Token.Kind.NUMBER;
  }

  private void skipDigits() {
    while (isDigit(at(position))) {
      position++;
    }
  }

  private void skipBlank() {
    while (position < sql.length()) {
      char c = sql.charAt(position);
      if (isBlank(c)) {
        position++;
      } else if (c == '-' && at(position + 1) == '-') {
        while (position < sql.length() && at(position) != '\n' && at(position) != '\r') {
          position++;
        }
      } else if (c == '/' && at(position + 1) == '*' && at(position + 2) != '+') {
        int close = sql.indexOf("*/", position + 2);
        if (close < 0) {
          return;
        }
        position = close + 2;
      } else {
        return;
      }
    }
  }

  private char at(int index) {
    return index < sql.length() ? sql.charAt(index) : 0;
  }

  /** Pasted text brings no-break spaces, zero-width spaces and byte-order marks. */
  private static boolean isBlank(char c) {
    return c < 0x80
        ? c == ' ' || (c >= '\t' && c <= '\r') || c == END_OF_FILE_MARK
        : Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(char c) {
    return c < 0x80
        ? c == '_' || c == '$' || isDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z')
        : !isBlank(c) && (Character.isUnicodeIdentifierPart(c) || Character.isSurrogate(c));
  }
}
