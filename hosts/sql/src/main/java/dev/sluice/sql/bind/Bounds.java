package dev.sluice.sql.bind;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.Comparison.Operator;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import dev.sluice.spi.type.Values;
import dev.sluice.sql.logical.CommonType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Restates a comparison with any value as one with a value that the column's type can hold. */
final class Bounds {
  private Bounds() {}

  /** The value as a type has it, or null if the type has none that equals it. */
  static @Nullable Object exactly(Type type, Object given) {
    if (given instanceof String text) {
      return type.isString() ? unpadded(type, text) : exactly(type, parse(type, text));
    } else if (given instanceof Long number && type.isInteger()) {
      return Values.inRange(type, number) ? number : null;
    } else if (type.isFloating()) {
      Number number = (Number) given;
      double value = type.equals(Type.FLOAT) ? number.floatValue() : number.doubleValue();
      return given instanceof Double wide && Values.compareDoubles(wide, value) != 0 ? null : value;
    } else if (CommonType.isExact(type)) {
      BigDecimal number = decimal(given);
      BigDecimal floor = number.setScale(type.scale(), RoundingMode.FLOOR);
      return floor.compareTo(number) == 0 ? inRange(type, floor) : null;
    } else if (CommonType.isTemporal(type)) {
      Instant time = instant(given);
      return type.equals(Type.DATE) && !time.truncatedTo(ChronoUnit.DAYS).equals(time)
          ? null
          : temporal(type, time);
    }
    return given;
  }

  static Predicate compare(Column column, Operator operator, Object given) {
    Type type = column.type();
    Object exact = exactly(type, given);
    if (exact != null) {
      return new Comparison(column, operator, exact);
    }
    Object below =
        type.equals(Type.DATE)
            ? temporal(type, instant(given))
            : inRange(type, decimal(given).setScale(type.scale(), RoundingMode.FLOOR));
    if (below == null || operator.holds(-1) == operator.holds(1)) {
      // Every value lies on the same side, or the side does not matter.
      boolean holds = operator.holds(below == null ? -decimal(given).signum() : 1);
      Predicate never = new In(column, List.of());
      return holds ? new Not(never) : never;
    }
    return new Comparison(
        column, operator.holds(-1) ? Operator.LESS_OR_EQUAL : Operator.GREATER, below);
  }

  private static Object parse(Type type, String text) {
    Type read =
        CommonType.isExact(type)
            ? Type.decimal(
                Type.MAX_DECIMAL_PRECISION,
                Math.max(
                    type.scale(),
                    Math.min(18, Type.MAX_DECIMAL_PRECISION - CommonType.wholeDigits(type))))
            : type;
    return ValueText.parse(read, text)
        .orElseThrow(
            () ->
                SluiceException.userError(
                    "'"
                        + text
                        + "' in an IN list is not a value of type "
                        + type
                        + ". Correct it, or cast the other side to STRING."));
  }

  /** A CHAR ignores trailing spaces. */
  static String unpadded(Type type, String text) {
    int end = text.length();
    while (type.kind() == Type.Kind.CHAR && end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  private static @Nullable Object inRange(Type type, BigDecimal value) {
    if (!type.isInteger()) {
      return value.precision() <= type.precision() ? value : null;
    }
    return value.unscaledValue().bitLength() < Long.SIZE && Values.inRange(type, value.longValue())
        ? (Object) value.longValue()
        : null;
  }

  private static BigDecimal decimal(Object number) {
    return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf((Long) number);
  }

  private static Instant instant(Object time) {
    if (time instanceof LocalDate date) {
      return date.atStartOfDay().toInstant(ZoneOffset.UTC);
    }
    return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) time;
  }

  private static Object temporal(Type type, Instant time) {
    LocalDateTime local = LocalDateTime.ofInstant(time, ZoneOffset.UTC);
    return type.equals(Type.DATE)
        ? local.toLocalDate()
        : type.equals(Type.TIMESTAMP) ? local : time;
  }
}
