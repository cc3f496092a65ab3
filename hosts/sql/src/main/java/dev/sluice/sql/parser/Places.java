package dev.sluice.sql.parser;

import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Shows where in a statement something is wrong. */
public final class Places {
  /** Finds what {@link #at} wrote in a message: the line, the column and the rest. */
  static final Pattern MENTION = Pattern.compile("line (\\d+), column (\\d+)(:\n[^\n]*\n *\\^)");

  private static final int SHOWN_BEFORE = 60;
  private static final int SHOWN_AFTER = 30;

  private Places() {}

  /** As {@link #at(String, int)}, for a line and a column that count from 1. */
  public static String at(String sql, int line, int column) {
    return at(sql, offset(sql, line, column));
  }

  /** "line 1, column 8:", then that line, or its nearest part, and a caret under the place. */
  public static String at(String sql, int offset) {
    int line = 1;
    int start = 0;
    for (int i = 0; i < offset; i++) {
      if (endsLine(sql, i)) {
        line++;
        start = i + 1;
      }
    }
    int from = Math.max(start, offset - SHOWN_BEFORE);
    int to = offset;
    while (to < sql.length() && to < offset + SHOWN_AFTER && !isBreak(sql.charAt(to))) {
      to++;
    }
    String before = (from > start ? "..." : "") + sql.substring(from, offset).stripLeading();
    String after = sql.substring(offset, to) + (to == offset + SHOWN_AFTER ? "..." : "");
    return "line "
        + line
        + ", column "
        + (offset - start + 1)
        + ":\n  "
        + (before + after).replace('\t', ' ').stripTrailing()
        + "\n  "
        + " ".repeat(before.codePointCount(0, before.length()))
        + "^";
  }

  static int offset(String sql, int line, int column) {
    int start = 0;
    for (int i = 0, seen = 1; i < sql.length() && seen < line; i++) {
      if (endsLine(sql, i)) {
        seen++;
        start = i + 1;
      }
    }
    return Math.max(0, Math.min(sql.length(), start + column - 1));
  }

  /** The offset at which each line starts. */
  public static List<Integer> lineStarts(String sql) {
    return IntStream.rangeClosed(0, sql.length())
        .filter(i -> i == 0 || endsLine(sql, i - 1))
        .boxed()
        .toList();
  }

  /** A syntax error whose cause and remedy follow the marked line. */
  static SluiceException syntaxError(String sql, int offset, String advice) {
    return SluiceException.userError("Syntax error at " + at(sql, offset) + "\n" + advice);
  }

  /** The error for a token that the grammar does not allow where it stands. */
  static SluiceException unexpected(String sql, Token token, String expected) {
    String text = sql.substring(token.start(), Math.min(token.end(), token.start() + 40));
    if (text.equals("\0") || sql.startsWith("\0", token.end())) {
      return SluiceException.userError(
          "The statement holds zero bytes, as text in UTF-16 does. Save it as UTF-8.");
    }
    String advice =
        switch (token.kind()) {
          case END -> "The statement ends too early. " + expected;
          case UNCLOSED ->
              text.startsWith("/")
                  ? "This comment is never closed. End it with */."
                  : "This quote is never closed. Close it, and double any quote inside it"
                      + (token.escapes() ? " and any backslash." : ".");
          default ->
              "‘’“”".contains(text)
                  ? "This is a typographic quote. Type ' around text, and \" around a name."
                  : "Did not expect " + text + " here. " + expected;
        };
    return syntaxError(sql, token.start(), advice.strip());
  }

  /** Overwrites a range with spaces, so that everything else keeps its line and column. */
  public static void blank(char[] text, int from, int to) {
    for (int i = from; i < to; i++) {
      text[i] = isBreak(text[i]) ? text[i] : ' ';
    }
  }

  static boolean endsLine(String sql, int index) {
    return isBreak(sql.charAt(index)) && !sql.startsWith("\r\n", index);
  }

  private static boolean isBreak(char c) {
    return c == '\n' || c == '\r';
  }
}
