package dev.sluice.runtime.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import dev.sluice.spi.type.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a cast makes of one value. */
final class ValueCast {
  private static final int SHOWN_CHARACTERS = 100;

  private ValueCast() {}

  /** The value in another type, or null if it has none there. */
  static @Nullable Object cast(Type from, Type to, Object value) {
    if (from.equals(to)) {
      return value;
    } else if (from.isNested() || to.isNested()) {
      return castNested(from, to, value);
    } else if (to.isString()) {
      return fitString(
          to,
          from.kind() == Type.Kind.BINARY
              ? new String((byte[]) value, UTF_8)
              : ValueText.format(from, value));
    } else if (value instanceof String text) {
      return parse(to, text);
    } else if (value instanceof Boolean truth && (Decimals.isExact(to) || to.isFloating())) {
      return castNumber(to, truth ? 1L : 0L, false);
    } else if (value instanceof Number number && !isTime(to) && Layout.of(to) != Layout.BYTES) {
      return castNumber(to, number, from.kind() == Type.Kind.FLOAT);
    } else if (isTime(from) && isTime(to)) {
      return castTime(to, value);
    } else if (value instanceof byte[] && to.kind() == Type.Kind.BINARY) {
      return value;
    }
    throw impossible(from, to);
  }

  static boolean isTime(Type type) {
    return type.kind() == Type.Kind.DATE
        || type.kind() == Type.Kind.TIMESTAMP
        || type.kind() == Type.Kind.INSTANT;
  }

  /** A value for a message. */
  static String shown(Type type, Object value) {
    String text = ValueText.literal(type, value);
    return text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
  }

  private static String fitString(Type to, String text) {
    int end = text.length();
    if (end > to.precision() && text.codePointCount(0, end) > to.precision()) {
      end = text.offsetByCodePoints(0, to.precision());
    }
    while (to.kind() == Type.Kind.CHAR && end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  private static @Nullable Object parse(Type to, String text) {
    if (to.kind() == Type.Kind.BINARY) {
      return text.getBytes(UTF_8);
    } else if (to.kind() == Type.Kind.BITMAP) {
      throw SluiceException.userError(
          "Cannot cast a string to BITMAP. Use bitmap_from_string('1,2,3').");
    }
    return ValueText.parse(to, text).orElse(null);
  }

  private static @Nullable Object castNumber(Type to, Number number, boolean isFloat) {
    double floating = number.doubleValue();
    if (to.kind() == Type.Kind.BOOLEAN) {
      return floating != 0;
    } else if (to.kind() == Type.Kind.DOUBLE) {
      return floating;
    } else if (to.kind() == Type.Kind.FLOAT) {
      return Double.isFinite(floating) && Float.isInfinite(number.floatValue())
          ? null
          : (Object) (double) number.floatValue();
    } else if (number instanceof Long whole) {
      return Decimals.rounded(BigDecimal.valueOf(whole), to);
    } else if (number instanceof BigDecimal decimal) {
      return Decimals.rounded(decimal, to);
    } else if (!Double.isFinite(floating)) {
      return null;
    } else if (to.isInteger() && Math.abs(floating) < 0x1p62) {
      long whole = floating < 0 ? -Math.round(-floating) : Math.round(floating);
      return Values.inRange(to, whole) ? whole : null;
    }
    // The digits that the value prints with, so that 0.1 becomes 0.1 at any scale.
    return Decimals.rounded(
        new BigDecimal(isFloat ? Float.toString((float) floating) : Double.toString(floating)), to);
  }

  private static @Nullable Object castTime(Type to, Object value) {
    LocalDateTime time =
        value instanceof LocalDate date
            ? date.atStartOfDay()
            : value instanceof Instant instant
                ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
                : (LocalDateTime) value;
    if (to.kind() == Type.Kind.DATE) {
      return time.toLocalDate();
    } else if (Math.abs(time.toEpochSecond(ZoneOffset.UTC)) >= Long.MAX_VALUE / 1_000_000) {
      return null;
    }
    return to.kind() == Type.Kind.TIMESTAMP ? time : time.toInstant(ZoneOffset.UTC);
  }

  private static @Nullable Object castNested(Type from, Type to, Object value) {
    if (from.kind() != to.kind() || from.fields().size() != to.fields().size()) {
      throw impossible(from, to);
    }
    if (value instanceof Map<?, ?> map) {
      List<@Nullable Object> keys = castAll(from, to, map.keySet(), i -> 0);
      List<@Nullable Object> values = castAll(from, to, map.values(), i -> 1);
      if (keys == null || values == null) {
        return null;
      }
      Map<@Nullable Object, @Nullable Object> cast = new LinkedHashMap<>();
      for (int i = 0; i < keys.size(); i++) {
        cast.put(keys.get(i), values.get(i));
      }
      return cast.size() == map.size() ? cast : null;
    }
    return castAll(from, to, (List<?>) value, i -> from.kind() == Type.Kind.STRUCT ? i : 0);
  }

  private static @Nullable List<@Nullable Object> castAll(
      Type from, Type to, Collection<?> parts, IntUnaryOperator fieldOf) {
    List<@Nullable Object> cast = new ArrayList<>();
    for (Object part : parts) {
      int field = fieldOf.applyAsInt(cast.size());
      Object result = part == null ? null : cast(from.child(field), to.child(field), part);
      if (part != null && result == null) {
        return null;
      }
      cast.add(result);
    }
    return cast;
  }

  private static SluiceException impossible(Type from, Type to) {
    return SluiceException.userError(
        "Cannot cast "
            + from
            + " to "
            + to
            + ": the types have no values in common. Use a function that converts them.");
  }
}
