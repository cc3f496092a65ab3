package dev.sluice.sql.shape;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the literals in a query. Whatever it is unsure of stays in the shape as text, which can
 * only make two queries differ that need not.
 */
final class ShapeReader {
  /** Stands between the text and a type in the key. Doubled where the text has it. */
  private static final char MARK = '\0';

  private static final int LONG_DIGITS = 18;
  private static final Object NULL = new Object();

  private final String sql;
  private final List<? extends @Nullable Object> parameters;
  private final StringBuilder key = new StringBuilder(256);
  private final List<Argument> arguments = new ArrayList<>();
  private int at;
  private int copied;
  private int nextParameter;

  ShapeReader(String sql, List<? extends @Nullable Object> parameters) {
    this.sql = sql;
    this.parameters = parameters;
  }

  Shape read() {
    while (copied < sql.length() && sql.charAt(copied) <= ' ') {
      copied++;
    }
    // A minus belongs to a number only where no operand comes before it.
    boolean signed = false;
    for (skipBlanks(); at < sql.length(); skipBlanks()) {
      int start = at;
      char first = sql.charAt(at);
      Object value = literal(signed);
      if (value != null) {
        Type type = value == NULL ? Type.unsupported("NULL") : ValueTypes.of(value);
        add(new Argument(start, at, at, type, value == NULL ? null : value, first == '?'));
        signed = false;
      } else if (Character.isJavaIdentifierPart(first)) {
        skipWord();
        signed = isWord(start, "and") || isWord(start, "between");
        if (isWord(start, "in")) {
          list();
        }
      } else if (first == '"' || first == '`' || first == '\'') {
        int close = sql.indexOf(first, at + 1);
        at = close < 0 ? sql.length() : close + 1;
        signed = false;
      } else {
        signed = "(,=<>".indexOf(first) >= 0;
        at++;
      }
    }
    if (nextParameter != parameters.size()) {
      throw wrongParameterCount();
    }
    copyTo(sql.length());
    return new Shape(sql, key.toString(), arguments);
  }

  /** Takes a list in parentheses as one argument, if it holds only values of one family. */
  private void list() {
    int before = at;
    int parameter = nextParameter;
    List<@Nullable Object> values = new ArrayList<>();
    Type family = null;
    int start = 0;
    int firstEnd = 0;
    for (char separator = '('; accept(separator); separator = ',') {
      skipBlanks();
      start = values.isEmpty() ? at : start;
      Object value = acceptWord("null") ? NULL : literal(true);
      if (value == null || (value != NULL && (family = ValueTypes.widen(family, value)) == null)) {
        break;
      }
      firstEnd = values.isEmpty() ? at : firstEnd;
      values.add(value == NULL ? null : value);
      checkSize(values);
      int end = at;
      if (family != null && accept(')')) {
        add(new Argument(start, firstEnd, end, Type.array(family), values, false));
        return;
      }
    }
    at = before;
    nextParameter = parameter;
  }

  /** Reads a literal or parameter, or stays in place and returns null. */
  private @Nullable Object literal(boolean signed) {
    int start = at;
    char first = charAt(at);
    Object value = null;
    if (first == '\'') {
      value = string();
    } else if (isDigit(first) || (first == '-' && signed && isDigit(charAt(at + 1)))) {
      value = number();
    } else if (first == '?') {
      at++;
      if (nextParameter == parameters.size()) {
        throw wrongParameterCount();
      }
      Object given = ValueTypes.normalize(parameters.get(nextParameter++));
      value = given == null ? NULL : given;
    } else if (acceptWord("date")) {
      value = typedString(Type.DATE);
    } else if (acceptWord("timestamp")) {
      value = typedString(Type.TIMESTAMP);
    }
    at = value == null ? start : at;
    return value;
  }

  private @Nullable Object typedString(Type type) {
    skipBlanks();
    String text = charAt(at) == '\'' ? string() : null;
    return text == null ? null : ValueText.parse(type, text).orElse(null);
  }

  private @Nullable String string() {
    int close = sql.indexOf('\'', at + 1);
    boolean doubled = false;
    while (close >= 0 && charAt(close + 1) == '\'') {
      doubled = true;
      close = sql.indexOf('\'', close + 2);
    }
    if (close < 0) {
      return null;
    }
    String text = sql.substring(at + 1, close);
    at = close + 1;
    return doubled ? text.replace("''", "'") : text;
  }

  private @Nullable Object number() {
    int start = at;
    if (start > 0 && sql.charAt(start - 1) == '.') {
      return null;
    }
    at++;
    skipDigits();
    boolean whole = charAt(at) != '.';
    if (!whole) {
      at++;
      skipDigits();
    }
    if (Character.isJavaIdentifierPart(charAt(at))) {
      return exponent(start);
    } else if (whole && at - start <= LONG_DIGITS) {
      return Long.parseLong(sql, start, at, 10);
    } else if (at - start > Type.MAX_DECIMAL_PRECISION + 2) {
      return null;
    }
    BigDecimal exact = new BigDecimal(sql.substring(start, at));
    if (whole && exact.unscaledValue().bitLength() < Long.SIZE) {
      return exact.longValue();
    }
    return ValueTypes.digits(exact) <= Type.MAX_DECIMAL_PRECISION ? exact : null;
  }

  private @Nullable Object exponent(int start) {
    if (charAt(at) != 'e' && charAt(at) != 'E') {
      return null;
    }
    at += charAt(at + 1) == '+' || charAt(at + 1) == '-' ? 2 : 1;
    skipDigits();
    return Character.isJavaIdentifierPart(charAt(at))
        ? null
        : ValueText.parse(Type.DOUBLE, sql.substring(start, at)).orElse(null);
  }

  private void add(Argument argument) {
    copyTo(argument.start());
    key.append(MARK).append(argument.marker() ? '?' : '#').append(argument.type()).append(';');
    copied = argument.end();
    arguments.add(argument);
  }

  private void copyTo(int end) {
    key.append(sql.substring(copied, end).replace("\0", "\0\0"));
  }

  private void skipWord() {
    while (Character.isJavaIdentifierPart(charAt(at))) {
      at++;
    }
    // A prefix, as in X'00' or E'\'', gives the string other rules.
    if (charAt(at) == '\'' || sql.startsWith("&'", at)) {
      boolean escapes =
          Character.toLowerCase(sql.charAt(at - 1)) == 'e'
              && !Character.isJavaIdentifierPart(charAt(at - 2));
      at = sql.indexOf('\'', at) + 1;
      while (at < sql.length() && sql.charAt(at) != '\'') {
        at += escapes && sql.charAt(at) == '\\' ? 2 : 1;
      }
      at = Math.min(at + 1, sql.length());
    }
  }

  private void skipDigits() {
    while (isDigit(charAt(at))) {
      at++;
    }
  }

  private void skipBlanks() {
    while (at < sql.length()) {
      char next = sql.charAt(at);
      if (next <= ' ') {
        at++;
      } else if (next == '-' && charAt(at + 1) == '-') {
        while (at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
          at++;
        }
      } else if (next == '/' && charAt(at + 1) == '*') {
        int close = sql.indexOf("*/", at + 2);
        at = close < 0 ? sql.length() : close + 2;
      } else {
        return;
      }
    }
  }

  private boolean accept(char symbol) {
    skipBlanks();
    boolean found = charAt(at) == symbol;
    at += found ? 1 : 0;
    return found;
  }

  private boolean acceptWord(String word) {
    boolean found =
        (charAt(at) | ' ') == word.charAt(0)
            && sql.regionMatches(true, at, word, 0, word.length())
            && !Character.isJavaIdentifierPart(charAt(at + word.length()));
    at += found ? word.length() : 0;
    return found;
  }

  private boolean isWord(int start, String word) {
    return at - start == word.length() && sql.regionMatches(true, start, word, 0, word.length());
  }

  /** A space stands for what lies outside the text. */
  private char charAt(int index) {
    return index >= 0 && index < sql.length() ? sql.charAt(index) : ' ';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static void checkSize(List<?> values) {
    if (values.size() > Shape.MAX_LIST_SIZE) {
      throw new SluiceException(
          SluiceException.Kind.LIMIT_EXCEEDED,
          "An IN list has more than "
              + Shape.MAX_LIST_SIZE
              + " values. Put them in a table and use IN (SELECT ...).");
    }
  }

  private SluiceException wrongParameterCount() {
    return SluiceException.userError(
        "The query was given "
            + parameters.size()
            + " parameters, which is not its number of ? marks. Use a prepared statement and set each one.");
  }
}
