package dev.sluice.runtime.expression;

import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Exact numbers as longs with a scale. An integer is such a number whose scale is 0. */
public final class Decimals {
  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(WideDecimalVector.LONG_DIGITS + 1).toArray();

  private Decimals() {}

  static boolean isExact(Type type) {
    return type.isInteger() || type.kind() == Type.Kind.DECIMAL;
  }

  /** Ten to a power, or 0 if that does not fit a long. */
  static long power(int exponent) {
    return exponent < POWERS.length ? POWERS[exponent] : 0;
  }

  /** The greatest long that a type holds. */
  public static long greatest(Type type) {
    return switch (type.kind()) {
      case TINYINT -> Byte.MAX_VALUE;
      case SMALLINT -> Short.MAX_VALUE;
      case INT -> Integer.MAX_VALUE;
      case DECIMAL ->
          type.precision() < POWERS.length ? POWERS[type.precision()] - 1 : Long.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  /** The number of bits that every value fits in, not counting the sign. */
  static int bits(long[] values, int count) {
    long any = 0;
    for (int i = 0; i < count; i++) {
      // A bit that differs from the one below it is significant. Unlike abs, this vectorises.
      any |= values[i] ^ (values[i] << 1);
    }
    return Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(any));
  }

  /** Whether a type holds all of some unscaled values. It may say no for its least value. */
  static boolean fit(long[] values, int count, Type type) {
    long greatest = greatest(type);
    long outside = 0;
    if (greatest < Long.MAX_VALUE) {
      for (int i = 0; i < count; i++) {
        outside |= (greatest - values[i]) | (greatest + values[i]);
      }
    }
    return outside >= 0;
  }

  /** A vector's digits at a scale no lower than its own, or null if they may not fit longs. */
  static long @Nullable [] raise(LongVector numbers, int scale) {
    long factor = power(scale - numbers.type().scale());
    long[] values = numbers.values();
    if (factor == 1) {
      return values;
    } else if (factor == 0
        || bits(values, numbers.size()) > Long.numberOfLeadingZeros(factor) - 2) {
      return null;
    }
    long[] raised = new long[numbers.size()];
    for (int i = 0; i < raised.length; i++) {
      raised[i] = values[i] * factor;
    }
    return raised;
  }

  /** Divides, rounding half away from zero. */
  static long divideRounded(long dividend, long divisor) {
    long quotient = dividend / divisor;
    long rest = Math.abs(dividend - quotient * divisor);
    long away = ((dividend ^ divisor) >> 63) | 1;
    return quotient + (away & ~((rest - (Math.abs(divisor) - rest)) >> 63));
  }

  /** One value of a vector of integers or decimals. */
  static @Nullable BigDecimal get(Vector numbers, int row) {
    Object value = numbers.get(row);
    return value instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) value;
  }

  /** A number rounded to an exact type, or null if the type cannot hold it. */
  public static @Nullable Object rounded(BigDecimal number, Type type) {
    BigDecimal scaled = number.setScale(type.scale(), RoundingMode.HALF_UP);
    if (!type.isInteger()) {
      return scaled.precision() <= type.precision() ? scaled : null;
    }
    boolean fits =
        scaled.unscaledValue().bitLength() < Long.SIZE && Values.inRange(type, scaled.longValue());
    return fits ? scaled.longValue() : null;
  }

  /** A number as a value of an exact type, or null if it is not one. */
  static @Nullable Object exactly(BigDecimal number, Type type) {
    return number.stripTrailingZeros().scale() <= type.scale() ? rounded(number, type) : null;
  }
}
