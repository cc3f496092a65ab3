package dev.sluice.hive.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.format.read.FormatCounters;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.type.Column;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** Counts the suspicions about one split's lines, and says where a line is. */
final class Doubts {
  private static final int SHOWN_BYTES = 60;

  private final Lines lines;
  private final String location;
  private final long sourceStart;
  private final boolean isPlain;
  private final long[] counts = new long[Suspicion.values().length];
  private final Map<Suspicion, String> firsts = new EnumMap<>(Suspicion.class);

  Doubts(Lines lines, String location, long sourceStart, boolean isPlain) {
    this.lines = lines;
    this.location = location;
    this.sourceStart = sourceStart;
    this.isPlain = isPlain;
  }

  /** Notes a suspicion about a line. */
  void raise(Suspicion suspicion, int line) {
    if (counts[suspicion.ordinal()]++ == 0) {
      firsts.put(
          suspicion, place(line) + ": " + quote(lines.data(), lines.start(line), lines.end(line)));
    }
  }

  /** Notes a field that is no value of its type. */
  void unparsable(int line, Column column, byte[] data, int from, int to) {
    if (counts[Suspicion.UNPARSABLE.ordinal()]++ == 0) {
      firsts.put(
          Suspicion.UNPARSABLE,
          place(line)
              + ", column "
              + column.name()
              + " "
              + column.type()
              + ": "
              + quote(data, from, to));
    }
  }

  /**
   * A line's number, which only a split that starts its file knows. Others give its offset, or for
   * compressed text, where a line has none, the split's.
   */
  String place(int line) {
    if (sourceStart == 0) {
      return "line " + lines.number(line);
    }
    return isPlain
        ? "the line near byte " + (sourceStart + lines.offset(line))
        : "a line in the compressed blocks after byte " + sourceStart;
  }

  /** The start of some text in quotes, with control characters as Hive's DDL writes them. */
  static String quote(byte[] data, int from, int to) {
    StringBuilder shown = new StringBuilder("'");
    for (char next :
        new String(data, from, Math.min(to - from, SHOWN_BYTES), UTF_8).toCharArray()) {
      shown.append(
          Character.isISOControl(next)
              ? String.format(Locale.ROOT, "\\%03o", (int) next)
              : String.valueOf(next));
    }
    return shown.append(to - from > SHOWN_BYTES ? "...'" : "'").toString();
  }

  void report(ScanContext context) {
    firsts.forEach(
        (suspicion, first) ->
            context
                .shared(TextWarnings.class, () -> new TextWarnings(context))
                .add(
                    suspicion,
                    new TextWarnings.Sighting(
                        location, sourceStart, first, counts[suspicion.ordinal()])));
    if (firsts.containsKey(Suspicion.UNPARSABLE)) {
      context.count(FormatCounters.VALUES_UNPARSABLE, counts[Suspicion.UNPARSABLE.ordinal()]);
    }
  }
}
