package dev.sluice.hive.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.read.Coercion;
import dev.sluice.hive.format.read.JulianCalendar;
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
import java.util.stream.LongStream;

/**
 * Parses scalars as Hive's text SerDes do. The usual spellings are read from the bytes, and the
 * rest go by way of a string. Safe for any thread.
 */
final class ScalarText {
  /** What the parsers of longs return for text that they leave to the general way. */
  private static final long UNUSUAL = Long.MIN_VALUE;

  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(19).toArray();
  private static final Pattern INTEGER = Pattern.compile("([+-]?)(?=\\.?\\d)(\\d*+)(\\.\\d*+)?");
  private static final Pattern BASE_64 = Pattern.compile("[A-Za-z0-9+/]*+={0,2}");

  private final boolean shortBooleans;
  private final boolean epochMillis;
  private final List<DateTimeFormatter> timeFormats = new ArrayList<>();

  ScalarText(FileFormat format) {
    shortBooleans =
        Boolean.parseBoolean(format.properties().get("hive.lazysimple.extended_boolean_literal"));
    List<String> patterns =
        List.of(format.properties().getOrDefault("timestamp.formats", "").split("(?<!\\\\),", -1));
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

  /** Appends the value of {@code data[from..to)}. False, with nothing appended, if it is none. */
  boolean append(Type type, byte[] data, int from, int to, VectorBuilder out) {
    long value;
    switch (type.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT -> {
        value = digits(data, from, to, 0);
        value = Values.inRange(type, value) ? value : UNUSUAL;
      }
      case DECIMAL -> {
        value = digits(data, from, to, type.scale());
        value =
            type.precision() >= POWERS_OF_TEN.length
                    || Math.abs(value) < POWERS_OF_TEN[type.precision()]
                ? value
                : UNUSUAL;
      }
      case DATE -> value = to - from == 10 ? day(data, from) : UNUSUAL;
      case TIMESTAMP, INSTANT -> value = timeFormats.isEmpty() ? micros(data, from, to) : UNUSUAL;
      case BOOLEAN -> value = truth(data, from, to);
      case CHAR, VARCHAR -> {
        out.appendBytes(data, from, Coercion.fittedEnd(data, from, to, type));
        return true;
      }
      case FLOAT, DOUBLE -> {
        return appendFloating(type, data, from, to, out);
      }
      default -> value = UNUSUAL;
    }
    if (value != UNUSUAL) {
      out.appendLong(value);
      return true;
    }
    Optional<?> parsed = parseUnusual(type, data, from, to);
    parsed.ifPresent(out::append);
    return parsed.isPresent();
  }

  /** A number of up to 18 digits at a scale, if that needs no rounding. */
  private static long digits(byte[] data, int from, int to, int scale) {
    boolean negative = from < to && data[from] == '-';
    int start = negative ? from + 1 : from;
    int point = -1;
    long value = 0;
    for (int at = start; at < to; at++) {
      int digit = data[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
      } else if (data[at] == '.' && point < 0) {
        point = at;
      } else {
        return UNUSUAL;
      }
    }
    int whole = (point < 0 ? to : point) - start;
    int fraction = point < 0 ? 0 : to - point - 1;
    if (whole == 0 || fraction > scale || whole + scale >= POWERS_OF_TEN.length) {
      return UNUSUAL;
    }
    return (negative ? -value : value) * POWERS_OF_TEN[scale - fraction];
  }

  private static long day(byte[] data, int at) {
    int year = 100 * pair(data, at) + pair(data, at + 2);
    int month = pair(data, at + 5);
    int day = pair(data, at + 8);
    if (data[at + 4] != '-'
        || data[at + 7] != '-'
        || year < 1
        || month < 1
        || month > 12
        || day < 1
        || day > java.time.Month.of(month).length(java.time.Year.isLeap(year))) {
      return UNUSUAL;
    }
    return LocalDate.of(year, month, day).toEpochDay();
  }

  private static long micros(byte[] data, int from, int to) {
    int length = to - from;
    if (length < 19
        || length > 29
        || (data[from + 10] != ' ' && data[from + 10] != 'T')
        || data[from + 13] != ':'
        || data[from + 16] != ':') {
      return UNUSUAL;
    }
    long day = day(data, from);
    int hour = pair(data, from + 11);
    int minute = pair(data, from + 14);
    int second = pair(data, from + 17);
    long nanos =
        second < 0 || (length > 19 && data[from + 19] != '.')
            ? UNUSUAL
            : digits(data, from + 17, to, 9);
    if (day == UNUSUAL
        || nanos == UNUSUAL
        || hour < 0
        || hour > 23
        || minute < 0
        || minute > 59
        || second > 59) {
      return UNUSUAL;
    }
    return day * JulianCalendar.MICROS_PER_DAY + (60L * hour + minute) * 60_000_000 + nanos / 1000;
  }

  /** Two digits, or a number so far below zero that any sum with it is too. */
  private static int pair(byte[] data, int at) {
    int tens = data[at] - '0';
    int ones = data[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -100_000 : 10 * tens + ones;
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
            ? digits(data, from, to, scale)
            : UNUSUAL;
    if (digits != UNUSUAL && digits != 0) {
      // Both numbers are exact doubles, so their quotient is rounded once.
      out.appendDouble((double) digits / (double) POWERS_OF_TEN[scale]);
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
      case TIMESTAMP, INSTANT -> formatted(type, text).or(() -> ValueText.parse(type, text));
      // Parsing a number takes time that grows with the square of its length.
      case DECIMAL, DATE -> text.length() > 1000 ? Optional.empty() : ValueText.parse(type, text);
      default -> Optional.empty();
    };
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
