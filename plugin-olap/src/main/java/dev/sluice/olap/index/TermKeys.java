package dev.sluice.olap.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Values as bytes whose unsigned order is the values' order. */
final class TermKeys {
  private static final int WIDE_BYTES = 16;

  private TermKeys() {}

  static byte[] of(Type type, Object value) {
    if (value instanceof String text) {
      return text.getBytes(UTF_8);
    } else if (value instanceof byte[] bytes) {
      return bytes;
    } else if (isWide(type)) {
      return ofWide(Values.unscaled(type, (BigDecimal) value));
    }
    long bits =
        value instanceof Double number ? ordered(number) : ordered(Values.toLong(type, value));
    return ByteBuffer.allocate(Long.BYTES).putLong(bits).array();
  }

  /** Whether keys of a type take 16 bytes, and not the 8 of {@link #ordered}. */
  static boolean isWide(Type type) {
    return type.kind() == Type.Kind.DECIMAL && type.precision() > WideDecimalVector.LONG_DIGITS;
  }

  /** The key of a long, to be written big-endian. The function is its own inverse. */
  static long ordered(long value) {
    return value ^ Long.MIN_VALUE;
  }

  /** The key of a double. Both zeros share one, as do all NaNs. */
  static long ordered(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits < 0 ? ~bits : ordered(bits);
  }

  private static byte[] ofWide(BigInteger unscaled) {
    return ByteBuffer.allocate(WIDE_BYTES)
        .putLong(ordered(unscaled.shiftRight(Long.SIZE).longValue()))
        .putLong(unscaled.longValue())
        .array();
  }
}
