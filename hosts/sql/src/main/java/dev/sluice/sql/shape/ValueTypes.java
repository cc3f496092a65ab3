package dev.sluice.sql.shape;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** The types that literals and parameters have. */
final class ValueTypes {
  private static final Type EXACT = Type.decimal(Type.MAX_DECIMAL_PRECISION, 0);

  private ValueTypes() {}

  /** A parameter as the class that its type's kind names. */
  static @Nullable Object normalize(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      if (Math.abs((long) decimal.precision() - decimal.scale()) > Type.MAX_DECIMAL_PRECISION) {
        return decimal.doubleValue();
      }
      BigDecimal plain = decimal.setScale(Math.max(0, decimal.scale()));
      return digits(plain) > Type.MAX_DECIMAL_PRECISION ? (Object) plain.doubleValue() : plain;
    }
    return value;
  }

  static Type of(Object value) {
    if (value instanceof Long number) {
      return Values.inRange(Type.INT, number) ? Type.INT : Type.BIGINT;
    } else if (value instanceof String) {
      return Type.STRING;
    } else if (value instanceof BigDecimal decimal) {
      return Type.decimal(digits(decimal), decimal.scale());
    } else if (value instanceof Double) {
      return Type.DOUBLE;
    } else if (value instanceof Boolean) {
      return Type.BOOLEAN;
    } else if (value instanceof LocalDate) {
      return Type.DATE;
    } else if (value instanceof LocalDateTime) {
      return Type.TIMESTAMP;
    } else if (value instanceof Instant) {
      return Type.INSTANT;
    } else if (value instanceof byte[]) {
      return Type.BINARY;
    }
    throw SluiceException.userError(
        "A parameter cannot be a "
            + value.getClass().getName()
            + ". Pass a number, string, boolean, date, timestamp or byte array.");
  }

  /** The family of a list that has gained a value, or null if the value does not belong in it. */
  static @Nullable Type widen(@Nullable Type family, Object value) {
    Type own =
        value instanceof Long ? Type.BIGINT : value instanceof BigDecimal ? EXACT : of(value);
    if (family == null || family.kind() == own.kind()) {
      return own;
    } else if (!(value instanceof Number) || !isNumeric(family)) {
      return null;
    }
    return family.isFloating() || own.isFloating() ? Type.DOUBLE : EXACT;
  }

  static int digits(BigDecimal value) {
    return Math.max(value.precision(), value.scale());
  }

  private static boolean isNumeric(Type type) {
    return type.isInteger() || type.isFloating() || type.kind() == Type.Kind.DECIMAL;
  }
}
