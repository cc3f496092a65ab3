package dev.sluice.spi.type;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The order of values, and their form as longs. {@link Type.Kind} gives each type's Java class.
 *
 * <p>Strings order as their UTF-8 bytes do. NaN equals itself and sorts last, and -0.0 equals 0.0.
 *
 * @since 14.0
 */
public final class Values {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private Values() {}

  /** Compares two values of one type. Inside arrays and structs, NULL sorts last. */
  public static int compare(Object left, Object right) {
    if (left instanceof Long a) {
      return a.compareTo((Long) right);
    } else if (left instanceof String a) {
      return compareStrings(a, (String) right);
    } else if (left instanceof Double a) {
      return compareDoubles(a, (Double) right);
    } else if (left instanceof BigDecimal a) {
      return a.compareTo((BigDecimal) right);
    } else if (left instanceof LocalDate a) {
      return a.compareTo((LocalDate) right);
    } else if (left instanceof LocalDateTime a) {
      return a.compareTo((LocalDateTime) right);
    } else if (left instanceof Instant a) {
      return a.compareTo((Instant) right);
    } else if (left instanceof Boolean a) {
      return a.compareTo((Boolean) right);
    } else if (left instanceof byte[] a) {
      return Arrays.compareUnsigned(a, (byte[]) right);
    } else if (left instanceof List<?> a) {
      return Arrays.compare(
          a.toArray(), ((List<?>) right).toArray(), Comparator.nullsLast(Values::compare));
    }
    throw new IllegalArgumentException(left.getClass().getSimpleName() + " values have no order");
  }

  /** Compares two floating-point values. */
  public static int compareDoubles(double left, double right) {
    return left == right ? 0 : Double.compare(left, right);
  }

  /**
   * The form of a value in a {@code LongVector}. Any {@link Number} serves for an integer type.
   *
   * @throws ArithmeticException if it does not fit a long, or would need rounding
   */
  public static long toLong(Type type, Object value) {
    return switch (type.kind()) {
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case TINYINT, SMALLINT, INT, BIGINT -> wholeNumber((Number) value);
      case DECIMAL -> unscaled(type, (BigDecimal) value).longValueExact();
      case DATE -> ((LocalDate) value).toEpochDay();
      case TIMESTAMP -> micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
      case INSTANT -> micros((Instant) value);
      default -> throw new IllegalArgumentException(type + " values are not held as longs");
    };
  }

  /** The value that a long in a {@code LongVector} stands for. */
  public static Object fromLong(Type type, long value) {
    return switch (type.kind()) {
      case BOOLEAN -> value != 0;
      case TINYINT, SMALLINT, INT, BIGINT -> value;
      case DECIMAL -> BigDecimal.valueOf(value, type.scale());
      case DATE -> LocalDate.ofEpochDay(value);
      case TIMESTAMP ->
          LocalDateTime.ofEpochSecond(
              Math.floorDiv(value, MICROS_PER_SECOND),
              (int) Math.floorMod(value, MICROS_PER_SECOND) * 1000,
              ZoneOffset.UTC);
      case INSTANT -> instant(value);
      default -> throw new IllegalArgumentException(type + " values are not held as longs");
    };
  }

  /**
   * A decimal's digits at the type's scale.
   *
   * @throws ArithmeticException if that would need rounding
   */
  public static BigInteger unscaled(Type type, BigDecimal value) {
    return value.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
  }

  /** Whether an integer type can hold a value. */
  public static boolean inRange(Type integerType, long value) {
    return switch (integerType.kind()) {
      case TINYINT -> value == (byte) value;
      case SMALLINT -> value == (short) value;
      case INT -> value == (int) value;
      default -> true;
    };
  }

  private static long wholeNumber(Number value) {
    if (value instanceof Long || value instanceof Integer) {
      return value.longValue();
    } else if (value instanceof Double || value instanceof Float) {
      if (!Double.isFinite(value.doubleValue())) {
        throw new ArithmeticException(value + " is not a whole number");
      }
      return new BigDecimal(value.doubleValue()).longValueExact();
    }
    return new BigDecimal(value.toString()).longValueExact();
  }

  private static long micros(Instant instant) {
    return Math.addExact(
        Math.multiplyExact(instant.getEpochSecond(), MICROS_PER_SECOND), instant.getNano() / 1000);
  }

  private static Instant instant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
  }

  private static int compareStrings(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      char a = left.charAt(i);
      char b = right.charAt(i);
      if (a != b) {
        // A surrogate is half of a code point above every other char.
        boolean surrogate = Character.isSurrogate(a);
        return surrogate == Character.isSurrogate(b) ? a - b : surrogate ? 1 : -1;
      }
    }
    return left.length() - right.length();
  }
}
