package dev.sluice.sql.jdbc;

import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.Map;

/**
 * How JDBC describes a type.
 *
 * @param code one of {@link Types}
 * @param javaClass the class that {@code getObject} returns
 * @param precision digits, or else the length of the text
 */
record JdbcType(int code, Class<?> javaClass, int precision, int scale) {
  private static final int TIMESTAMP_LENGTH = "2024-01-31 08:00:00.123456".length();

  static JdbcType of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> new JdbcType(Types.BOOLEAN, Boolean.class, 1, 0);
      case TINYINT -> new JdbcType(Types.TINYINT, Integer.class, 3, 0);
      case SMALLINT -> new JdbcType(Types.SMALLINT, Integer.class, 5, 0);
      case INT -> new JdbcType(Types.INTEGER, Integer.class, 10, 0);
      case BIGINT -> new JdbcType(Types.BIGINT, Long.class, 19, 0);
      case FLOAT -> new JdbcType(Types.REAL, Float.class, 9, 0);
      case DOUBLE -> new JdbcType(Types.DOUBLE, Double.class, 17, 0);
      case DECIMAL -> new JdbcType(Types.DECIMAL, BigDecimal.class, type.precision(), type.scale());
      case CHAR -> new JdbcType(Types.CHAR, String.class, type.precision(), 0);
      case VARCHAR -> new JdbcType(Types.VARCHAR, String.class, type.precision(), 0);
      case BINARY, BITMAP -> new JdbcType(Types.VARBINARY, byte[].class, Type.UNBOUNDED, 0);
      case DATE -> new JdbcType(Types.DATE, Date.class, 10, 0);
      case TIMESTAMP -> new JdbcType(Types.TIMESTAMP, Timestamp.class, TIMESTAMP_LENGTH, 6);
      case INSTANT ->
          new JdbcType(Types.TIMESTAMP_WITH_TIMEZONE, OffsetDateTime.class, TIMESTAMP_LENGTH, 6);
      case ARRAY -> new JdbcType(Types.ARRAY, Array.class, 0, 0);
      case MAP -> new JdbcType(Types.JAVA_OBJECT, Map.class, 0, 0);
      case STRUCT -> new JdbcType(Types.STRUCT, Struct.class, 0, 0);
      case UNSUPPORTED -> new JdbcType(Types.OTHER, Object.class, 0, 0);
    };
  }

  /** A type's name without its sizes, which JDBC reports apart. */
  static String name(Type type) {
    return type.isNested() ? type.toString() : type.toString().replaceFirst("\\(.*", "");
  }

  boolean isNumber() {
    return Number.class.isAssignableFrom(javaClass);
  }
}
