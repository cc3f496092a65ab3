package dev.sluice.sql.function;

import dev.sluice.runtime.expression.VectorFunction;
import dev.sluice.runtime.filter.NullFlags;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;

/**
 * Extracts a part of a date or timestamp, or truncates one. The named unit is looked up once for a
 * run of rows, and only a unit of the calendar makes an object.
 */
record TimeParts(String name, boolean truncating) implements VectorFunction {
  private static final long SECOND = 1_000_000;
  private static final long DAY = 86_400 * SECOND;

  @Override
  public Vector apply(List<Vector> arguments, int rows, Type type) {
    Vector units = arguments.get(0);
    LongVector times = (LongVector) arguments.get(1).flatten();
    boolean isDate = times.type().kind() == Type.Kind.DATE;
    boolean[] nulls = NullFlags.ofAny(arguments);
    long[] results = new long[rows];
    int run = units instanceof ConstantVector ? rows : 1;
    try {
      for (int from = 0; from < rows; from += run) {
        if (units.get(from) instanceof String unit) {
          LongBinaryOperator function =
              truncating ? floor(TimeFunctions.unit(unit), isDate) : part(unit);
          for (int row = from; row < from + run; row++) {
            long value = nulls != null && nulls[row] ? 0 : times.values()[row];
            long day = isDate ? value : Math.floorDiv(value, DAY);
            results[row] = function.applyAsLong(day, isDate ? 0 : value - day * DAY);
          }
        }
      }
    } catch (ArithmeticException | DateTimeException e) {
      throw RowFunction.outOfRange(name, type, e);
    }
    return new LongVector(type, rows, results, nulls);
  }

  /** A function of the day and the microseconds into it. */
  private static LongBinaryOperator part(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "HOUR" -> (day, micros) -> micros / (3600 * SECOND);
      case "MINUTE" -> (day, micros) -> micros / (60 * SECOND) % 60;
      case "SECOND" -> (day, micros) -> micros / SECOND % 60;
      case "MILLISECOND" -> (day, micros) -> micros / 1000 % 60_000;
      case "MICROSECOND" -> (day, micros) -> micros % (60 * SECOND);
      case "EPOCH" -> (day, micros) -> day * (DAY / SECOND) + micros / SECOND;
      default -> {
        ToLongFunction<LocalDate> ofDate = calendarPart(name);
        yield (day, micros) -> ofDate.applyAsLong(LocalDate.ofEpochDay(day));
      }
    };
  }

  private static ToLongFunction<LocalDate> calendarPart(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "YEAR" -> LocalDate::getYear;
      case "QUARTER" -> date -> (date.getMonthValue() + 2) / 3;
      case "MONTH" -> LocalDate::getMonthValue;
      case "DAY" -> LocalDate::getDayOfMonth;
      case "DOY", "DAYOFYEAR" -> LocalDate::getDayOfYear;
      case "ISODOW" -> date -> date.getDayOfWeek().getValue();
      case "WEEK" -> date -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case "ISOYEAR" -> date -> date.get(IsoFields.WEEK_BASED_YEAR);
      case "DOW", "DAYOFWEEK" -> date -> date.getDayOfWeek().getValue() % 7 + 1;
      case "DECADE" -> date -> date.getYear() / 10;
      case "CENTURY" -> date -> (date.getYear() + 99) / 100;
      case "MILLENNIUM" -> date -> (date.getYear() + 999) / 1000;
      default -> throw TimeFunctions.unknownUnit(name);
    };
  }

  private static LongBinaryOperator floor(TemporalUnit unit, boolean isDate) {
    long perDay = isDate ? 1 : DAY;
    if (unit.isTimeBased()) {
      long length = unit.getDuration().toNanos() / 1000;
      return (day, micros) ->
          Math.addExact(Math.multiplyExact(day, perDay), micros - micros % length);
    } else if (unit.equals(ChronoUnit.DAYS)) {
      return (day, micros) -> Math.multiplyExact(day, perDay);
    }
    return (day, micros) ->
        Math.multiplyExact(firstDay(LocalDate.ofEpochDay(day), unit).toEpochDay(), perDay);
  }

  private static LocalDate firstDay(LocalDate date, TemporalUnit unit) {
    if (unit.equals(ChronoUnit.YEARS)) {
      return date.withDayOfYear(1);
    } else if (unit.equals(IsoFields.QUARTER_YEARS)) {
      return date.with(IsoFields.DAY_OF_QUARTER, 1);
    }
    return unit.equals(ChronoUnit.MONTHS) ? date.withDayOfMonth(1) : date.with(DayOfWeek.MONDAY);
  }
}
