package dev.sluice.spi.type;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text of scalar values, the same in every zone and locale.
 *
 * @since 14.0
 */
public final class ValueText {
  private static final Pattern FLOATING =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
  private static final Pattern DATE_TIME =
      Pattern.compile(
          "([+-]?\\d{4,6})-(\\d\\d?)-(\\d\\d?)"
              + "(?:[ T](\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d{1,9}))?)?"
              + " ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?");

  private ValueText() {}

  /**
   * Writes a scalar: decimals in full, timestamps as {@code 2024-01-31 08:00:00.12}, instants
   * likewise in UTC, and bytes as lower-case hex.
   */
  public static String format(Type type, Object value) {
    return switch (type.kind()) {
      case FLOAT -> Float.toString(((Double) value).floatValue());
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case BINARY, BITMAP -> HexFormat.of().formatHex((byte[]) value);
      case TIMESTAMP -> format((LocalDateTime) value);
      case INSTANT -> format(LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC));
      default -> value.toString();
    };
  }

  /** Writes a scalar as a SQL literal, for plans and messages. */
  public static String literal(Type type, Object value) {
    String text = format(type, value);
    return value instanceof Number || value instanceof Boolean
        ? text
        : "'" + text.replace("'", "''") + "'";
  }

  /**
   * Reads what {@link #format} writes. Decimals round half away from zero to the type's scale, a
   * date may have a time, which is dropped, and an instant may have an offset. Strings are kept
   * whole. The result is empty if the text is not a value in the type's range.
   */
  public static Optional<Object> parse(Type type, String text) {
    String bare = text.strip();
    try {
      return Optional.ofNullable(
          switch (type.kind()) {
            case CHAR, VARCHAR -> text;
            case BOOLEAN -> parseBoolean(bare);
            case TINYINT, SMALLINT, INT, BIGINT -> parseInteger(type, bare);
            case FLOAT, DOUBLE -> parseFloating(type, bare);
            case DECIMAL -> parseDecimal(type, bare);
            case BINARY, BITMAP -> HexFormat.of().parseHex(bare);
            case DATE, TIMESTAMP, INSTANT -> parseDateTime(type, bare);
            default -> null;
          });
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      return Optional.empty();
    }
  }

  private static String format(LocalDateTime time) {
    return time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }

  private static @Nullable Boolean parseBoolean(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> null;
    };
  }

  private static @Nullable Long parseInteger(Type type, String text) {
    long value = Long.parseLong(text);
    return Values.inRange(type, value) ? value : null;
  }

  private static @Nullable Double parseFloating(Type type, String text) {
    if (FLOATING.matcher(text).matches()) {
      double value =
          type.kind() == Type.Kind.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
      return Double.isInfinite(value) ? null : value;
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "infinity", "+infinity", "inf" -> Double.POSITIVE_INFINITY;
      case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }

  private static @Nullable BigDecimal parseDecimal(Type type, String text) {
    BigDecimal value = new BigDecimal(text);
    // Rescaling costs as much as the exponent is large, so extreme ones are settled first.
    long wholeDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || wholeDigits < -Type.MAX_DECIMAL_PRECISION) {
      return BigDecimal.valueOf(0, type.scale());
    }
    if (wholeDigits > type.precision()) {
      return null;
    }
    BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
    return rounded.precision() <= type.precision() ? rounded : null;
  }

  private static @Nullable Object parseDateTime(Type type, String text) {
    Matcher parts = DATE_TIME.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    String fraction = parts.group(7) == null ? "0" : (parts.group(7) + "00000").substring(0, 6);
    LocalDateTime time =
        LocalDateTime.of(
            number(parts, 1),
            number(parts, 2),
            number(parts, 3),
            number(parts, 4),
            number(parts, 5),
            number(parts, 6),
            Integer.parseInt(fraction) * 1000);
    String zone = parts.group(8);
    return switch (type.kind()) {
      case DATE -> time.toLocalDate();
      case TIMESTAMP -> zone == null ? time : null;
      default -> time.atZone(ZoneId.of(zone == null ? "Z" : zone)).toInstant();
    };
  }

  private static int number(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
  }
}
