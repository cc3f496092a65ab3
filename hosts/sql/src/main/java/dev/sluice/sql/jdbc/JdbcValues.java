package dev.sluice.sql.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import dev.sluice.sql.text.JsonValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Converts between the SPI's values and the objects of JDBC. */
final class JdbcValues {
  private static final Map<Class<?>, Type> TYPES_OF_CLASSES =
      Map.of(
          Boolean.class, Type.BOOLEAN,
          LocalDate.class, Type.DATE,
          LocalDateTime.class, Type.TIMESTAMP,
          Instant.class, Type.INSTANT);

  private JdbcValues() {}

  /** What {@code getObject} gives for a value. */
  static @Nullable Object object(Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INT -> ((Long) value).intValue();
      case FLOAT -> ((Double) value).floatValue();
      case DATE -> Date.valueOf((LocalDate) value);
      case TIMESTAMP -> Timestamp.valueOf((LocalDateTime) value);
      case INSTANT -> ((Instant) value).atOffset(ZoneOffset.UTC);
      case ARRAY -> new SluiceArray(type, (List<?>) value);
      case STRUCT -> new SluiceStruct(type, (List<?>) value);
      case MAP -> {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        ((Map<?, ?>) value)
            .forEach(
                (key, item) -> map.put(object(type.child(0), key), object(type.child(1), item)));
        yield map;
      }
      default -> value;
    };
  }

  /** A value as an object of some class. A whole number drops a fraction, but never overflows. */
  static <T> T convert(Type type, Object value, Class<T> target) throws SQLException {
    Object converted;
    try {
      converted = convertOrNull(type, value, target);
    } catch (ArithmeticException | NumberFormatException e) {
      throw misfit(type, value, target, e);
    }
    if (converted == null || !target.isInstance(converted)) {
      throw misfit(type, value, target, null);
    }
    return target.cast(converted);
  }

  private static @Nullable Object convertOrNull(Type type, Object value, Class<?> target) {
    Type scalar = TYPES_OF_CLASSES.get(target);
    if (target == String.class) {
      return JsonValues.text(type, value);
    } else if (target == Object.class) {
      return object(type, value);
    } else if (target.isInstance(value) && !type.isNested()) {
      return value;
    } else if (Number.class.isAssignableFrom(target)) {
      return number(type, value, target);
    } else if (target == Boolean.class && value instanceof Number number) {
      return number.doubleValue() != 0;
    } else if (target == Boolean.class && (value.equals("0") || value.equals("1"))) {
      return value.equals("1");
    } else if (scalar != null) {
      return ValueText.parse(scalar, JsonValues.text(type, value)).orElse(null);
    } else if (target == Date.class) {
      return object(Type.DATE, convertOrNull(type, value, LocalDate.class));
    } else if (target == Timestamp.class) {
      return value instanceof Instant instant
          ? Timestamp.from(instant)
          : object(Type.TIMESTAMP, convertOrNull(type, value, LocalDateTime.class));
    } else if (target == OffsetDateTime.class) {
      return object(Type.INSTANT, convertOrNull(type, value, Instant.class));
    } else if (target == byte[].class && value instanceof String text) {
      return text.getBytes(UTF_8);
    }
    Object natural = object(type, value);
    return target.isInstance(natural) ? natural : value;
  }

  private static @Nullable Number number(Type type, Object value, Class<?> target) {
    if (value instanceof Number number && (target == Double.class || target == Float.class)) {
      return target == Double.class ? (Number) number.doubleValue() : (Number) number.floatValue();
    }
    BigDecimal exact =
        value instanceof Boolean flag
            ? BigDecimal.valueOf(flag ? 1 : 0)
            : value instanceof byte[] ? null : new BigDecimal(JsonValues.text(type, value).strip());
    if (exact == null || target == BigDecimal.class) {
      return exact;
    } else if (target == Double.class || target == Float.class) {
      return number(type, exact, target);
    }
    // Rounding costs as much as the exponent is large.
    BigDecimal whole = Math.abs(exact.scale()) > 400 ? exact : exact.setScale(0, RoundingMode.DOWN);
    if (target == Long.class) {
      return whole.longValueExact();
    } else if (target == Integer.class) {
      return whole.intValueExact();
    } else if (target == Short.class) {
      return whole.shortValueExact();
    }
    return target == Byte.class ? (Number) whole.byteValueExact() : whole.toBigIntegerExact();
  }

  private static SQLException misfit(
      Type type, Object value, Class<?> target, @Nullable Throwable cause) {
    String text = JsonValues.text(type, value);
    return SqlErrors.conversion(
        "The "
            + type
            + " value "
            + (text.length() > 100 ? text.substring(0, 100) + "..." : text)
            + " cannot be read as a "
            + target.getSimpleName()
            + ". Use another getter, or a CAST.",
        cause);
  }

  /** A parameter as the planner takes it. */
  static Object parameter(Object value) throws SQLException {
    if (value instanceof Byte || value instanceof Short || value instanceof Integer) {
      return ((Number) value).longValue();
    } else if (value instanceof Float number) {
      return number.doubleValue();
    } else if (value instanceof BigInteger whole) {
      return new BigDecimal(whole);
    } else if (value instanceof Character || value instanceof UUID) {
      return value.toString();
    } else if (value instanceof byte[] bytes) {
      return bytes.clone();
    } else if (value instanceof Date date) {
      return date.toLocalDate();
    } else if (value instanceof Timestamp time) {
      return time.toLocalDateTime();
    } else if (value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
      return Instant.from((java.time.temporal.TemporalAccessor) value);
    }
    SqlErrors.require(typeOf(value) != null, "a parameter of " + value.getClass());
    return value;
  }

  /** A parameter, converted to one of {@link Types}. */
  static Object parameter(Object value, int sqlType) throws SQLException {
    Class<?> target =
        switch (sqlType) {
          case Types.BIT, Types.BOOLEAN -> Boolean.class;
          case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Long.class;
          case Types.REAL, Types.FLOAT, Types.DOUBLE -> Double.class;
          case Types.DECIMAL, Types.NUMERIC -> BigDecimal.class;
          case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NVARCHAR -> String.class;
          case Types.DATE -> LocalDate.class;
          case Types.TIMESTAMP -> LocalDateTime.class;
          case Types.TIMESTAMP_WITH_TIMEZONE -> Instant.class;
          default -> null;
        };
    Object plain = parameter(value);
    return target == null ? plain : convert(requireNonNull(typeOf(plain)), plain, target);
  }

  /** The date or the time of day that a calendar's zone had at a moment. */
  @SuppressWarnings("JavaUtilDate") // JDBC's dates and timestamps are moments of that class.
  static @Nullable Object inZone(java.util.@Nullable Date moment, @Nullable Calendar calendar) {
    if (moment == null || calendar == null) {
      return moment;
    }
    ZoneId zone = calendar.getTimeZone().toZoneId();
    return moment instanceof Timestamp time
        ? LocalDateTime.ofInstant(time.toInstant(), zone)
        : LocalDate.ofInstant(Instant.ofEpochMilli(moment.getTime()), zone);
  }

  private static @Nullable Type typeOf(Object value) {
    if (value instanceof Long) {
      return Type.BIGINT;
    } else if (value instanceof Double) {
      return Type.DOUBLE;
    } else if (value instanceof BigDecimal) {
      return Type.decimal(Type.MAX_DECIMAL_PRECISION, 0);
    } else if (value instanceof String) {
      return Type.STRING;
    }
    return value instanceof byte[] ? Type.BINARY : TYPES_OF_CLASSES.get(value.getClass());
  }
}
