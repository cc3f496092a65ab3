package dev.sluice.hive.format.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class JulianCalendarTest {
  @Test
  void everyDayKeepsTheDateThatTheOldJdkCalendarGivesIt() {
    GregorianCalendar old = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT);
    for (long day = -730_000; day < JulianCalendar.SWITCH_DAY + 10; day++) {
      old.setTimeInMillis(day * 86_400_000);
      int year =
          old.get(Calendar.ERA) == GregorianCalendar.AD
              ? old.get(Calendar.YEAR)
              : 1 - old.get(Calendar.YEAR);
      // A leap day that the Gregorian calendar lacks becomes the first of March.
      long expected =
          LocalDate.of(year, old.get(Calendar.MONTH) + 1, 1).toEpochDay()
              + old.get(Calendar.DAY_OF_MONTH)
              - 1;
      assertThat(JulianCalendar.day(day)).isEqualTo(expected);
    }
  }
}
