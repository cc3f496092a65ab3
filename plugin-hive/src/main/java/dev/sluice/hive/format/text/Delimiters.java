package dev.sluice.hive.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.format.FileFormat;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The bytes that structure LazySimpleSerDe's lines.
 *
 * @param separators between the fields of a line, then between the items of each level of nesting
 * @param escape the byte that protects the next one, or {@link #NO_ESCAPE}
 * @param lastTakesRest whether the last field runs to the end of the line
 */
record Delimiters(byte[] separators, int escape, byte[] nullText, boolean lastTakesRest) {
  /** Equal to no byte. */
  static final int NO_ESCAPE = 256;

  static Delimiters of(FileFormat format) {
    Map<String, String> properties = format.properties();
    ByteArrayOutputStream separators = new ByteArrayOutputStream();
    separators.write(
        toByte(
            properties.getOrDefault(
                "field.delim", properties.getOrDefault("serialization.format", "")),
            1));
    separators.write(
        toByte(
            properties.getOrDefault(
                "collection.delim", properties.getOrDefault("colelction.delim", "")),
            2));
    separators.write(toByte(properties.getOrDefault("mapkey.delim", ""), 3));
    // Deeper levels take the control characters that text is unlikely to hold, then the high bytes.
    IntStream.range(4, 256)
        .filter(b -> b <= 8 || b == 11 || (b >= 14 && b <= 31 && b != 27) || b >= 128)
        .forEach(separators::write);
    String escape = properties.get("escape.delim");
    return new Delimiters(
        separators.toByteArray(),
        escape == null ? NO_ESCAPE : toByte(escape, '\\'),
        properties.getOrDefault("serialization.null.format", "\\N").getBytes(UTF_8),
        Boolean.parseBoolean(properties.get("serialization.last.column.takes.rest")));
  }

  /** Whether the text of NULL could also be read as a number or a date. */
  boolean nullMayBeAValue() {
    return IntStream.range(0, nullText.length).anyMatch(i -> Character.isDigit(nullText[i]));
  }

  /** The bytes that a table's properties can choose. */
  byte[] declared() {
    return new byte[] {separators[0], separators[1], separators[2], (byte) escape};
  }

  boolean isNull(byte[] data, int from, int to) {
    return to - from == nullText.length
        && (from == to || data[from] == nullText[0])
        && Arrays.equals(data, from, to, nullText, 0, nullText.length);
  }

  /**
   * Where the first unescaped separator of a level lies in {@code data[from..to)}, or {@code to}.
   */
  int find(byte[] data, int from, int to, int level) {
    int at = from;
    while (at < to && data[at] != separators[level]) {
      at += data[at] == escape ? 2 : 1;
    }
    return Math.min(at, to);
  }

  /** A number names a byte, and other text stands for its first character. */
  private static byte toByte(String text, int otherwise) {
    if (text.isEmpty()) {
      return (byte) otherwise;
    }
    boolean number =
        text.matches("[+-]?\\d{1,3}") && Integer.parseInt(text) == (byte) Integer.parseInt(text);
    return (byte) (number ? Integer.parseInt(text) : text.charAt(0));
  }
}
