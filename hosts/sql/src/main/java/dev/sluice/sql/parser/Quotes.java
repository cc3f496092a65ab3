package dev.sluice.sql.parser;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts names and text into quotes, and takes them out. */
public final class Quotes {
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:([01][0-7]{2})|u(\\p{XDigit}{4})|(.))|(''|\"\")", Pattern.DOTALL);

  private Quotes() {}

  /** A name in backticks. */
  public static String name(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** A name as a definition needs it: in backticks only if it is not a plain word. */
  public static String plainName(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : name(name);
  }

  /** An ordinary string literal. */
  public static String text(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** A literal for a row format or a property, where a backslash is an escape. */
  public static String escapedText(String text, char quote) {
    StringBuilder literal = new StringBuilder().append(quote);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == quote || c == '\\') {
        literal.append('\\').append(c);
      } else if (c == '\t' || c == '\n') {
        literal.append(c == '\t' ? "\\t" : "\\n");
      } else if (c < ' ') {
        literal.append(String.format(Locale.ROOT, "\\%03o", (int) c));
      } else {
        literal.append(c);
      }
    }
    return literal.append(quote).toString();
  }

  /** What a quoted token stands for. */
  static String strip(Token token, String sql) {
    String quote = sql.substring(token.start(), token.start() + 1);
    String inner = sql.substring(token.start() + 1, token.end() - 1);
    if (!token.escapes() || quote.equals("`")) {
      return inner.replace(quote + quote, quote);
    }
    return ESCAPE
        .matcher(inner)
        .replaceAll(
            escape -> {
              String meant;
              if (escape.group(1) != null) {
                meant = Character.toString(Integer.parseInt(escape.group(1), 8));
              } else if (escape.group(2) != null) {
                meant = Character.toString(Integer.parseInt(escape.group(2), 16));
              } else if (escape.group(3) != null) {
                meant = unescape(escape.group(3));
              } else {
                meant = escape.group().startsWith(quote) ? quote : escape.group();
              }
              return Matcher.quoteReplacement(meant);
            });
  }

  private static String unescape(String letter) {
    return switch (letter) {
      case "0" -> "\0";
      case "b" -> "\b";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      default -> letter;
    };
  }
}
