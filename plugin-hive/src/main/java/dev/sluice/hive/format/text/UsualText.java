package dev.sluice.hive.format.text;

import dev.sluice.hive.format.read.JulianCalendar;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.time.LocalDate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Reads the usual spellings of numbers, dates and timestamps straight from their bytes. */
final class UsualText {
  /** What comes back for any other text, which may still be a value. */
  static final long UNUSUAL = Long.MIN_VALUE;

  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(19).toArray();
  private static final int FIRST_YEAR = 1900;
  private static final int END_YEAR = 2200;
  private static final int[] MONTH_STARTS =
      IntStream.rangeClosed(0, 12 * (END_YEAR - FIRST_YEAR))
          .map(month -> (int) LocalDate.of(FIRST_YEAR + month / 12, 1 + month % 12, 1).toEpochDay())
          .toArray();

  private UsualText() {}

  /** The value of {@code data[from..to)} as a vector of an exact number or a time holds it. */
  static long parse(Type type, byte[] data, int from, int to) {
    if (type.kind() == Type.Kind.DATE) {
      return to - from == 10 ? day(data, from) : UNUSUAL;
    } else if (type.kind() == Type.Kind.TIMESTAMP || type.kind() == Type.Kind.INSTANT) {
      return micros(data, from, to);
    }
    long value = digits(data, from, to, type.scale());
    boolean fits =
        type.kind() == Type.Kind.DECIMAL
            ? type.precision() >= POWERS_OF_TEN.length
                || Math.abs(value) < POWERS_OF_TEN[type.precision()]
            : Values.inRange(type, value);
    return fits ? value : UNUSUAL;
  }

  static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** A number of up to 18 digits at a scale, if that needs no rounding. */
  static long digits(byte[] data, int from, int to, int scale) {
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
        || year < FIRST_YEAR
        || year >= END_YEAR
        || month < 1
        || month > 12
        || day < 1) {
      return UNUSUAL;
    }
    int index = 12 * (year - FIRST_YEAR) + month - 1;
    int epochDay = MONTH_STARTS[index] + day - 1;
    return epochDay < MONTH_STARTS[index + 1] ? epochDay : UNUSUAL;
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
}
