package dev.sluice.cli.output;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** Text as a terminal shows it, where a character may take two columns or none. */
public final class ScreenText {
  private static final Pattern MARKED_LINE = Pattern.compile("(?md)^(.*)\n( *)\\^$");

  private ScreenText() {}

  /** Moves a caret that counts the characters of the line above it, so that it counts columns. */
  public static String alignCaret(String message) {
    return MARKED_LINE
        .matcher(message)
        .replaceFirst(
            marked -> {
              String line = marked.group(1);
              int indent =
                  marked.group(2).length()
                      + line.codePoints()
                          .limit(marked.group(2).length())
                          .map(c -> width(Character.toString(c)) - 1)
                          .sum();
              return Matcher.quoteReplacement(line + "\n" + " ".repeat(indent) + "^");
            });
  }

  /** Shows control characters as escapes, so that data cannot steer the terminal. */
  static String printable(String value) {
    StringBuilder shown = null;
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (Character.isISOControl(c)) {
        shown = shown == null ? new StringBuilder(value.substring(0, i)) : shown;
        int known = "\n\r\t".indexOf(c);
        shown
            .append('\\')
            .append(
                known >= 0
                    ? "nrt".substring(known, known + 1)
                    : "x" + HexFormat.of().toHexDigits((byte) c));
      } else if (shown != null) {
        shown.append(c);
      }
    }
    return shown == null ? value : shown.toString();
  }

  /** The columns of a terminal that text takes up. */
  static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      width += text.charAt(i) < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(text.codePointAt(i)));
    }
    return width;
  }
}
