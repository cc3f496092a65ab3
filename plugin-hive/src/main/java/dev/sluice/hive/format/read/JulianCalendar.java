package dev.sluice.hive.format.read;

import java.time.LocalDate;

/**
 * Restores the dates that old writers were given. They counted days before 1582-10-15 in the Julian
 * calendar, where vectors count all days in the Gregorian one.
 */
public final class JulianCalendar {
  /** The first day on which the calendars agree. */
  public static final long SWITCH_DAY = -141_427;

  public static final long MICROS_PER_DAY = 86_400_000_000L;

  private static final long DAYS_FROM_MARCH_OF_YEAR_0 = 719_470;
  private static final long DAYS_IN_FOUR_YEARS = 1461;

  private JulianCalendar() {}

  /** The Gregorian day number of the date that a Julian day number names. */
  public static long day(long stored) {
    if (stored >= SWITCH_DAY) {
      return stored;
    }
    // Years that start in March have their leap day last, so only their first days differ.
    long days = stored + DAYS_FROM_MARCH_OF_YEAR_0;
    long year = Math.floorDiv(4 * days + 3, DAYS_IN_FOUR_YEARS);
    long dayOfYear = days - Math.floorDiv(DAYS_IN_FOUR_YEARS * year, 4);
    return LocalDate.of((int) year, 3, 1).toEpochDay() + dayOfYear;
  }

  /** The same time of day on {@link #day}. */
  public static long micros(long stored) {
    if (stored >= SWITCH_DAY * MICROS_PER_DAY) {
      return stored;
    }
    long day = Math.floorDiv(stored, MICROS_PER_DAY);
    return stored + (day(day) - day) * MICROS_PER_DAY;
  }
}
