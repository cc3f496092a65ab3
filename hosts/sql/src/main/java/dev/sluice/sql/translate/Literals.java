package dev.sluice.sql.translate;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import dev.sluice.sql.calcite.Types;
import dev.sluice.sql.logical.Term;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.TimestampString;

/** The values of Calcite's literals. */
final class Literals {
  private Literals() {}

  static Term translate(RexLiteral literal) {
    Type type = Types.toSluice(literal.getType());
    return new Term.Literal(type, literal.isNull() ? null : value(literal, type));
  }

  private static Object value(RexLiteral literal, Type type) {
    if (literal.getTypeName() == SqlTypeName.SYMBOL) {
      return as(literal, Enum.class).name();
    } else if (SqlTypeUtil.isInterval(literal.getType())) {
      boolean months = SqlTypeName.YEAR_INTERVAL_TYPES.contains(literal.getTypeName());
      return as(literal, BigDecimal.class).movePointRight(months ? 0 : 3).longValue();
    }
    return switch (type.kind()) {
      case BOOLEAN -> as(literal, Boolean.class);
      case TINYINT, SMALLINT, INT, BIGINT -> as(literal, Long.class);
      case FLOAT -> (double) as(literal, Double.class).floatValue();
      case DOUBLE -> as(literal, Double.class);
      case DECIMAL -> as(literal, BigDecimal.class).setScale(type.scale(), RoundingMode.HALF_UP);
      case BINARY -> as(literal, byte[].class);
      case DATE -> LocalDate.ofEpochDay(as(literal, Integer.class));
      case TIMESTAMP, INSTANT -> ValueText.parse(type, timeText(literal)).orElseThrow();
      default -> as(literal, String.class);
    };
  }

  private static String timeText(RexLiteral literal) {
    return literal.getTypeName() == SqlTypeName.TIMESTAMP_TZ
        ? Instant.ofEpochMilli(as(literal, Long.class)).toString()
        : as(literal, TimestampString.class).toString();
  }

  private static <T> T as(RexLiteral literal, Class<T> form) {
    return requireNonNull(literal.getValueAs(form));
  }
}
