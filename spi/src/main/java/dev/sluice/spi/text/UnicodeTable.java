package dev.sluice.spi.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** The character classes of Unicode 13, from a resource, so that no JDK upgrade changes a token. */
final class UnicodeTable {
  private static final BitSet WORD_PARTS = new BitSet();
  private static final BitSet IDEOGRAPHS = new BitSet();
  private static final Map<Integer, Integer> LOWER_CASE = new HashMap<>();

  static {
    try (InputStream table =
        requireNonNull(UnicodeTable.class.getResourceAsStream("unicode-13.txt"))) {
      new String(table.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .forEach(line -> add(line.split(" ", -1)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private UnicodeTable() {}

  static boolean isWordPart(int codePoint) {
    return WORD_PARTS.get(codePoint);
  }

  static boolean isIdeograph(int codePoint) {
    return IDEOGRAPHS.get(codePoint);
  }

  static int toLowerCase(int codePoint) {
    return LOWER_CASE.getOrDefault(codePoint, codePoint);
  }

  private static void add(String[] line) {
    for (int i = 1; i < line.length; i += 2) {
      int first = Integer.parseInt(line[i], 16);
      int second = Integer.parseInt(line[i + 1], 16);
      switch (line[0]) {
        case "word" -> WORD_PARTS.set(first, second + 1);
        case "ideograph" -> IDEOGRAPHS.set(first, second + 1);
        default -> LOWER_CASE.put(first, second);
      }
    }
  }
}
