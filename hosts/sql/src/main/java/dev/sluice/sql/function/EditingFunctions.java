package dev.sluice.sql.function;

import static dev.sluice.sql.function.Parameter.INTEGER;
import static dev.sluice.sql.function.Parameter.STRING;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.util.List;
import java.util.stream.IntStream;

/** Functions that rework or compare strings a code point at a time. */
final class EditingFunctions {
  private EditingFunctions() {}

  static List<Form> all() {
    return List.of(
        Form.of("overlay", Type.STRING, EditingFunctions::overlay, STRING, STRING, INTEGER, INTEGER)
            .lastOptional(),
        Form.of("translate", Type.STRING, EditingFunctions::translate, STRING, STRING, STRING),
        Form.of("initcap", Type.STRING, EditingFunctions::initcap, STRING),
        Form.of(
                "split",
                Type.array(Type.STRING),
                (row, out) -> out.append(split(row)),
                STRING,
                STRING)
            .lastOptional(),
        Form.of(
            "substring_index", Type.STRING, EditingFunctions::outerParts, STRING, STRING, INTEGER),
        Form.of("split_part", Type.STRING, EditingFunctions::part, STRING, STRING, INTEGER),
        Form.of("levenshtein", Type.INT, EditingFunctions::levenshtein, STRING, STRING),
        Form.of(
            "strcmp",
            Type.INT,
            (row, out) -> out.appendLong(Integer.signum(Values.compare(row.text(0), row.text(1)))),
            STRING,
            STRING));
  }

  private static int[] codePoints(Row row, int argument) {
    return row.text(argument).codePoints().toArray();
  }

  private static void overlay(Row row, VectorBuilder out) {
    if (row.integer(2) < 1) {
      throw SluiceException.userError(
          "overlay cannot start at " + row.integer(2) + ". Give a position of 1 or more.");
    }
    int[] text = codePoints(row, 0);
    long length = row.count() > 3 ? row.integer(3) : codePoints(row, 1).length;
    int from = (int) Math.min(text.length, row.integer(2) - 1);
    int to = from + (int) Math.max(0, Math.min(text.length - from, length));
    out.append(new String(text, 0, from) + row.text(1) + new String(text, to, text.length - to));
  }

  private static void translate(Row row, VectorBuilder out) {
    int[] from = codePoints(row, 1);
    int[] to = codePoints(row, 2);
    StringBuilder text = new StringBuilder();
    for (int codePoint : codePoints(row, 0)) {
      int place = Ints.indexOf(from, codePoint);
      if (place < to.length) {
        text.appendCodePoint(place < 0 ? codePoint : to[place]);
      }
    }
    out.append(text.toString());
  }

  private static void initcap(Row row, VectorBuilder out) {
    StringBuilder text = new StringBuilder();
    boolean inWord = false;
    for (int codePoint : codePoints(row, 0)) {
      text.appendCodePoint(
          inWord ? Character.toLowerCase(codePoint) : Character.toTitleCase(codePoint));
      inWord =
          Character.isLetterOrDigit(codePoint)
              || (inWord && Character.getType(codePoint) == Character.NON_SPACING_MARK);
    }
    out.append(text.toString());
  }

  /** An empty separator lies between every two code points. */
  private static List<String> split(Row row) {
    String separator = row.count() > 1 ? row.text(1) : ",";
    if (!separator.isEmpty()) {
      return Splitter.on(separator).splitToList(row.text(0));
    }
    return row.length(0) == 0
        ? List.of("")
        : row.text(0).codePoints().mapToObj(Character::toString).toList();
  }

  /** One part of a split, counted from 1 or back from -1, or else an empty string. */
  private static void part(Row row, VectorBuilder out) {
    List<String> parts = row.length(1) == 0 ? List.of(row.text(0)) : split(row);
    long index = row.integer(2) < 0 ? parts.size() + row.integer(2) : row.integer(2) - 1;
    out.append(index >= 0 && index < parts.size() ? parts.get((int) index) : "");
  }

  /** The first parts of a split or, for a negative count, the last ones. */
  private static void outerParts(Row row, VectorBuilder out) {
    List<String> parts = row.length(1) == 0 ? List.of() : split(row);
    int count = (int) Math.max(-parts.size(), Math.min(parts.size(), row.integer(2)));
    out.append(
        String.join(
            row.text(1),
            count < 0
                ? parts.subList(parts.size() + count, parts.size())
                : parts.subList(0, count)));
  }

  private static void levenshtein(Row row, VectorBuilder out) {
    int[] other = codePoints(row, 1);
    int[] distances = IntStream.rangeClosed(0, other.length).toArray();
    for (int codePoint : codePoints(row, 0)) {
      int diagonal = distances[0]++;
      for (int i = 1; i <= other.length; i++) {
        int replaced = diagonal + (codePoint == other[i - 1] ? 0 : 1);
        diagonal = distances[i];
        distances[i] = Math.min(replaced, Math.min(diagonal, distances[i - 1]) + 1);
      }
    }
    out.appendLong(distances[other.length]);
  }
}
