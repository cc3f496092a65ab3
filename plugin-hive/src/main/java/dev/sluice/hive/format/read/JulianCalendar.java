package dev.sluice.hive.format.read;

import org.apache.hadoop.hive.common.type.CalendarUtils;

/**
 * Restores the dates that old writers were given. They counted days before 1582-10-15 in the Julian
 * calendar, where vectors count all days in the Gregorian one.
 */
public final class JulianCalendar {
  /** The first day on which the calendars agree. */
  public static final long SWITCH_DAY = -141_427;

  public static final long MICROS_PER_DAY = 86_400_000_000L;

  private JulianCalendar() {}

  /** The Gregorian day number of the date that a Julian day number names. */
  public static long day(long stored) {
    return stored >= SWITCH_DAY ? stored : CalendarUtils.convertDateToProleptic((int) stored);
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
