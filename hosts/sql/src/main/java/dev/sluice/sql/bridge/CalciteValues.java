package dev.sluice.sql.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** The two ways in which values cross to Calcite's code and back. */
public enum CalciteValues {
  /** For code that looks inside values. Timestamps are milliseconds, as it expects. */
  NATURAL,

  /**
   * For code that only compares, adds and moves values. Timestamps stay microseconds, and a string
   * has a char for each UTF-8 byte, so that Java's order of strings is Sluice's.
   */
  OPAQUE;

  private static final long MICROS_PER_MILLI = 1000;

  @Nullable Object toCalcite(Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case TINYINT -> ((Long) value).byteValue();
      case SMALLINT -> ((Long) value).shortValue();
      case INT -> ((Long) value).intValue();
      // Adding zero turns -0.0 into 0.0, which Java's comparisons would tell apart.
      case FLOAT -> ((Double) value).floatValue() + 0.0f;
      case DOUBLE -> (Double) value + 0.0;
      case CHAR, VARCHAR ->
          this == NATURAL
              ? value
              : new String(((String) value).getBytes(UTF_8), StandardCharsets.ISO_8859_1);
      case BINARY, BITMAP -> new ByteString((byte[]) value);
      case DATE -> Math.toIntExact(Values.toLong(type, value));
      case TIMESTAMP, INSTANT ->
          Math.floorDiv(Values.toLong(type, value), this == NATURAL ? MICROS_PER_MILLI : 1);
      case ARRAY, MAP -> convertParts(type, value, this::toCalcite);
      case STRUCT -> ((List<?>) convertParts(type, value, this::toCalcite)).toArray();
      default -> value;
    };
  }

  @Nullable Object fromCalcite(Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT -> ((Number) value).longValue();
      case FLOAT, DOUBLE -> ((Number) value).doubleValue();
      case DECIMAL -> new BigDecimal(value.toString()).setScale(type.scale(), RoundingMode.HALF_UP);
      case CHAR, VARCHAR ->
          this == NATURAL
              ? whole(value.toString())
              : new String(value.toString().getBytes(StandardCharsets.ISO_8859_1), UTF_8);
      case BINARY, BITMAP -> ((ByteString) value).getBytes();
      case DATE -> Values.fromLong(type, ((Number) value).longValue());
      case TIMESTAMP, INSTANT ->
          Values.fromLong(
              type,
              Math.multiplyExact(
                  ((Number) value).longValue(), this == NATURAL ? MICROS_PER_MILLI : 1));
      case ARRAY, MAP, STRUCT ->
          convertParts(
              type,
              value instanceof Object[] fields ? Arrays.asList(fields) : value,
              this::fromCalcite);
      default -> value;
    };
  }

  /** UTF-8 would store half of a surrogate pair as a question mark. */
  private static String whole(String text) {
    if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
      throw new IllegalArgumentException("its result holds half of a character");
    }
    return text;
  }

  private static Object convertParts(Type type, Object value, Conversion conversion) {
    if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      map.forEach(
          (key, entry) ->
              entries.put(
                  conversion.apply(type.child(0), key), conversion.apply(type.child(1), entry)));
      return entries;
    }
    List<@Nullable Object> parts = new ArrayList<>();
    for (Object part : (List<?>) value) {
      parts.add(
          conversion.apply(type.child(type.kind() == Type.Kind.ARRAY ? 0 : parts.size()), part));
    }
    return parts;
  }

  private interface Conversion {
    @Nullable Object apply(Type type, @Nullable Object value);
  }
}
