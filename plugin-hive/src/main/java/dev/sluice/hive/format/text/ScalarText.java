package dev.sluice.hive.format.text;

import static dev.sluice.hive.format.text.UsualText.UNUSUAL;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.read.Coercion;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import dev.sluice.spi.type.Values;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses scalars as Hive's text SerDes do. The usual spellings are read from the bytes, and the
 * rest go by way of a string. Safe for any thread.
 */
final class ScalarText {
  private static final Pattern INTEGER = Pattern.compile("([+-]?)(?=\\.?\\d)(\\d*+)(\\.\\d*+)?");
  private static final Pattern BASE_64 = Pattern.compile("[A-Za-z0-9+/]*+={0,2}");

  private final boolean shortBooleans;
  private final boolean epochMillis;
  private final boolean takesOffsets;
  private final List<DateTimeFormatter> timeFormats = new ArrayList<>();

  ScalarText(FileFormat format) {
    shortBooleans =
        Boolean.parseBoolean(format.properties().get("hive.lazysimple.extended_boolean_literal"));
    List<String> patterns =
        List.of(format.properties().getOrDefault("timestamp.formats", "").split("(?<!\\\\),", -1));
    takesOffsets = format.kind() == FileFormat.Kind.JSON;
    epochMillis = patterns.contains("millis");
    for (String pattern : patterns) {
      try {
        if (!pattern.isEmpty() && !pattern.equals("millis")) {
          timeFormats.add(DateTimeFormatter.ofPattern(pattern.replace("\\,", ","), Locale.US));
        }
      } catch (IllegalArgumentException e) {
        throw TextOptions.invalid(
            "timestamp.formats",
            format,
            "Give patterns such as yyyy-MM-dd'T'HH:mm:ss, separated by commas.");
      }
    }
  }

  /**
   * Parses a field of some lines in one tight loop. An absent or empty field is NULL, and so is
   * {@code nullText}. The result is null if any other is not in the usual spelling of its type.
   */
  @Nullable Vector parseUsual(
      Type type, byte[] data, int[] starts, int[] ends, Selection rows, byte[] nullText) {
    if (!isUsual(type)) {
      return null;
    }
    int[] selected = rows.rows();
    long[] values = new long[rows.size()];
    boolean[] nulls = null;
    for (int i = 0; i < values.length; i++) {
      int from = starts[selected[i]];
      int to = ends[selected[i]];
      long value = from == FieldRanges.ABSENT ? UNUSUAL : UsualText.parse(type, data, from, to);
      if (value != UNUSUAL) {
        values[i] = value;
      } else if (from == FieldRanges.ABSENT
          || from == to
          || Arrays.equals(data, from, to, nullText, 0, nullText.length)) {
        nulls = nulls == null ? new boolean[values.length] : nulls;
        nulls[i] = true;
      } else {
        return null;
      }
    }
    return new LongVector(type, values.length, values, nulls);
  }

  private boolean isUsual(Type type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT, DECIMAL, DATE -> true;
      case TIMESTAMP, INSTANT -> timeFormats.isEmpty();
      default -> false;
    };
  }

  /** Appends the value of {@code data[from..to)}. False, with nothing appended, if it is none. */
  boolean append(Type type, byte[] data, int from, int to, VectorBuilder out) {
    if (type.isString()) {
      out.appendBytes(data, from, Coercion.fittedEnd(data, from, to, type));
      return true;
    } else if (type.isFloating()) {
      return appendFloating(type, data, from, to, out);
    }
    long value =
        type.kind() == Type.Kind.BOOLEAN
            ? truth(data, from, to)
            : isUsual(type) ? UsualText.parse(type, data, from, to) : UNUSUAL;
    if (value != UNUSUAL) {
      out.appendLong(value);
      return true;
    }
    Optional<?> parsed = parseUnusual(type, data, from, to);
    parsed.ifPresent(out::append);
    return parsed.isPresent();
  }

  private long truth(byte[] data, int from, int to) {
    if (spells("true", data, from, to)
        || (shortBooleans && (spells("t", data, from, to) || spells("1", data, from, to)))) {
      return 1;
    }
    return spells("false", data, from, to)
            || (shortBooleans && (spells("f", data, from, to) || spells("0", data, from, to)))
        ? 0
        : UNUSUAL;
  }

  private static boolean spells(String word, byte[] data, int from, int to) {
    boolean same = to - from == word.length();
    for (int i = 0; same && i < word.length(); i++) {
      same = Character.toLowerCase((char) data[from + i]) == word.charAt(i);
    }
    return same;
  }

  private static boolean appendFloating(
      Type type, byte[] data, int from, int to, VectorBuilder out) {
    int point = to - 1;
    while (point >= from && data[point] != '.') {
      point--;
    }
    int scale = point < from ? 0 : to - point - 1;
    long digits =
        type.kind() == Type.Kind.DOUBLE && to - from <= 15
            ? UsualText.digits(data, from, to, scale)
            : UNUSUAL;
    if (digits != UNUSUAL && digits != 0) {
      // Both numbers are exact doubles, so their quotient is rounded once.
      out.appendDouble((double) digits / (double) UsualText.powerOfTen(scale));
      return true;
    }
    String text = new String(data, from, to - from, StandardCharsets.ISO_8859_1);
    try {
      out.appendDouble(
          type.kind() == Type.Kind.FLOAT
              ? NumberInput.parseFloat(text, true)
              : NumberInput.parseDouble(text, true));
      return true;
    } catch (NumberFormatException e) {
      return false;
    }
  }

  private Optional<?> parseUnusual(Type type, byte[] data, int from, int to) {
    String text = new String(data, from, to - from, UTF_8);
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT -> {
        Matcher number = INTEGER.matcher(text);
        yield number.matches()
            ? ValueText.parse(type, number.group(1) + "0" + number.group(2))
            : Optional.empty();
      }
      case BINARY, BITMAP ->
          Optional.of(binary(text).orElseGet(() -> Arrays.copyOfRange(data, from, to)));
      case TIMESTAMP, INSTANT ->
          formatted(type, text)
              .or(() -> ValueText.parse(type, text))
              .or(() -> inUtc(type, text))
              .filter(time -> fits(type, time));
      // Parsing a number takes time that grows with the square of its length.
      case DECIMAL, DATE -> text.length() > 1000 ? Optional.empty() : ValueText.parse(type, text);
      default -> Optional.empty();
    };
  }

  /** JSON often gives times an offset. Delimited text cannot, since Hive reads those as NULL. */
  private Optional<Object> inUtc(Type type, String text) {
    return ValueText.parse(Type.INSTANT, text)
        .filter(time -> takesOffsets && fits(Type.INSTANT, time))
        .map(time -> Values.fromLong(type, Values.toLong(Type.INSTANT, time)));
  }

  private static boolean fits(Type type, Object time) {
    return Values.compare(time, Values.fromLong(type, Long.MIN_VALUE / 2)) > 0
        && Values.compare(time, Values.fromLong(type, Long.MAX_VALUE / 2)) < 0;
  }

  /** Hive decodes what looks like Base64, and takes anything else as it is. */
  private static Optional<byte[]> binary(String text) {
    try {
      return BASE_64.matcher(text).matches()
          ? Optional.of(Base64.getDecoder().decode(text))
          : Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private Optional<Object> formatted(Type type, String text) {
    if (epochMillis && text.matches("-?\\d{1,15}")) {
      return Optional.of(Values.fromLong(type, Long.parseLong(text) * 1000));
    }
    for (DateTimeFormatter format : timeFormats) {
      try {
        TemporalAccessor parsed = format.parse(text);
        LocalDateTime time =
            LocalDate.from(parsed)
                .atTime(
                    parsed.isSupported(ChronoField.NANO_OF_DAY)
                        ? LocalTime.from(parsed)
                        : LocalTime.MIDNIGHT);
        long offset =
            parsed.isSupported(ChronoField.OFFSET_SECONDS) && type.equals(Type.INSTANT)
                ? parsed.get(ChronoField.OFFSET_SECONDS)
                : 0;
        return Optional.of(
            Values.fromLong(type, Values.toLong(Type.TIMESTAMP, time.minusSeconds(offset))));
      } catch (DateTimeException e) {
        // The next pattern may fit.
      }
    }
    return Optional.empty();
  }
}
