package dev.sluice.sql.function;

import static dev.sluice.sql.function.Parameter.DATE;
import static dev.sluice.sql.function.Parameter.INTEGER;
import static dev.sluice.sql.function.Parameter.STRING;
import static dev.sluice.sql.function.Parameter.TIMESTAMP;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Functions of dates and timestamps, exact to the microsecond and always in UTC. */
final class TimeFunctions {
  private TimeFunctions() {}

  static List<Form> all() {
    List<Form> all = new ArrayList<>();
    for (Parameter time : List.of(DATE, TIMESTAMP)) {
      all.add(Form.calling(new TimeParts("extract", false), Type.BIGINT, STRING, time));
      all.add(
          Form.of(
              "day",
              Type.BIGINT,
              (row, out) -> out.appendLong(time(row, 0).getDayOfMonth()),
              time));
      all.add(Form.calling(new TimeParts("date_trunc", true), Type.DATE, STRING, time).typedAs(1));
      all.add(
          Form.of("$time_add", Type.DATE, TimeFunctions::add, STRING, INTEGER, time).typedAs(2));
      all.add(
          Form.of(
                  "date_add",
                  Type.DATE,
                  (row, out) -> append(row, time(row, 0).plusDays(row.integer(1)), out),
                  time,
                  INTEGER)
              .typedAs(0));
      all.add(
          Form.of(
                  "date_sub",
                  Type.DATE,
                  (row, out) -> append(row, time(row, 0).minusDays(row.integer(1)), out),
                  time,
                  INTEGER)
              .typedAs(0));
    }
    all.add(
        Form.of(
            "$time_diff",
            Type.BIGINT,
            (row, out) -> out.appendLong(unit(row.text(0)).between(time(row, 1), time(row, 2))),
            STRING,
            TIMESTAMP,
            TIMESTAMP));
    all.add(
        Form.of(
            "datediff",
            Type.BIGINT,
            (row, out) -> out.appendLong(row.integer(0) - row.integer(1)),
            DATE,
            DATE));
    all.add(Form.of("date", Type.DATE, (row, out) -> out.appendLong(row.integer(0)), DATE));
    all.add(
        Form.of(
            "unix_micros", Type.BIGINT, (row, out) -> out.appendLong(row.integer(0)), TIMESTAMP));
    all.add(
        Form.of(
            "timestamp_micros",
            Type.TIMESTAMP,
            (row, out) -> out.appendLong(row.integer(0)),
            INTEGER));
    return all;
  }

  static TemporalUnit unit(String name) {
    return switch (name) {
      case "YEAR" -> ChronoUnit.YEARS;
      case "QUARTER" -> IsoFields.QUARTER_YEARS;
      case "MONTH" -> ChronoUnit.MONTHS;
      case "WEEK" -> ChronoUnit.WEEKS;
      case "DAY" -> ChronoUnit.DAYS;
      case "HOUR" -> ChronoUnit.HOURS;
      case "MINUTE" -> ChronoUnit.MINUTES;
      case "SECOND" -> ChronoUnit.SECONDS;
      case "MILLISECOND" -> ChronoUnit.MILLIS;
      case "MICROSECOND" -> ChronoUnit.MICROS;
      default -> {
        String plain = name.toUpperCase(Locale.ROOT).replace("SQL_TSI_", "");
        if (plain.equals(name)) {
          throw unknownUnit(name);
        }
        yield unit(plain);
      }
    };
  }

  static SluiceException unknownUnit(String name) {
    return SluiceException.userError(
        "Unknown unit of time '"
            + name
            + "'. Use year, quarter, month, week, day, hour, minute, second, millisecond or microsecond.");
  }

  private static void add(Row row, VectorBuilder out) {
    TemporalUnit unit = unit(row.text(0));
    if (unit.equals(ChronoUnit.MICROS) && !isDate(row.result) && !isDate(row.vector(2).type())) {
      out.appendLong(Math.addExact(row.integer(2), row.integer(1)));
    } else {
      append(row, time(row, 2).plus(row.integer(1), unit), out);
    }
  }

  private static boolean isDate(Type type) {
    return type.kind() == Type.Kind.DATE;
  }

  private static LocalDateTime time(Row row, int argument) {
    long value = row.integer(argument);
    return isDate(row.vector(argument).type())
        ? LocalDate.ofEpochDay(value).atStartOfDay()
        : (LocalDateTime) Values.fromLong(Type.TIMESTAMP, value);
  }

  private static void append(Row row, LocalDateTime time, VectorBuilder out) {
    boolean date = isDate(row.result);
    out.appendLong(date ? time.toLocalDate().toEpochDay() : Values.toLong(Type.TIMESTAMP, time));
  }
}
