package dev.sluice.olap.column;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.type.Type;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns vectors into the stored form and back. A stored vector is a {@link LongVector}, a {@link
 * BytesVector} or a dictionary of bytes. Most types are stored as they are.
 */
public final class StoredForm {
  /** The bytes of a decimal of more than 18 digits. */
  public static final int WIDE_BYTES = 16;

  private StoredForm() {}

  /** The type of the stored vectors of a type. */
  public static Type of(Type type) {
    return type.isFloating() ? Type.BIGINT : isWide(type) || type.isNested() ? Type.BINARY : type;
  }

  public static boolean isWide(Type type) {
    return type.kind() == Type.Kind.DECIMAL && type.precision() > WideDecimalVector.LONG_DIGITS;
  }

  /**
   * The stored form of a column's values.
   *
   * @param key whether equal values must be stored alike, which makes -0.0 into 0.0
   */
  public static Vector store(Type type, Vector values, boolean key) {
    if (type.isFloating()) {
      return storeDoubles((DoubleVector) values.flatten(), key);
    } else if (isWide(type)) {
      return storeWide(values.flatten());
    } else if (type.isNested()) {
      return NestedValues.store(values);
    }
    return values instanceof DictionaryVector && Layout.of(type) == Layout.BYTES
        ? values
        : values.flatten();
  }

  /** A flat stored vector of key values, given as objects. */
  public static Vector storeKeys(Type type, List<? extends @Nullable Object> values) {
    VectorBuilder builder = VectorBuilder.of(type, values.size());
    for (Object value : values) {
      builder.append(value);
    }
    return store(type, builder.build(), true);
  }

  /** The values that a stored vector stands for. */
  public static Vector restore(Type type, Vector stored) {
    if (type.isFloating()) {
      LongVector bits = (LongVector) stored;
      double[] values = new double[bits.size()];
      for (int row = 0; row < values.length; row++) {
        values[row] = Double.longBitsToDouble(flipNegative(bits.values()[row]));
      }
      return new DoubleVector(type, values.length, values, bits.nulls());
    } else if (isWide(type)) {
      return restoreWide(type, (BytesVector) stored.flatten());
    }
    return type.isNested() ? NestedValues.restore(type, (BytesVector) stored.flatten()) : stored;
  }

  /** Maps a double's bits to a long that sorts as the double does, and back. */
  public static long flipNegative(long bits) {
    return bits ^ ((bits >> 63) >>> 1);
  }

  private static Vector storeDoubles(DoubleVector doubles, boolean key) {
    long[] bits = new long[doubles.size()];
    for (int row = 0; row < bits.length; row++) {
      double value = doubles.values()[row];
      bits[row] = key && value == 0 ? 0 : flipNegative(Double.doubleToLongBits(value));
    }
    return new LongVector(Type.BIGINT, bits.length, bits, doubles.nulls());
  }

  /** Big-endian with the sign bit inverted, so that the bytes sort as the numbers do. */
  private static Vector storeWide(Vector decimals) {
    VectorBuilder stored = VectorBuilder.of(Type.BINARY, decimals.size());
    ByteBuffer bytes = ByteBuffer.allocate(WIDE_BYTES);
    for (int row = 0; row < decimals.size(); row++) {
      if (decimals.isNull(row)) {
        stored.appendNull();
        continue;
      }
      if (decimals instanceof WideDecimalVector wide) {
        BigInteger value = requireNonNull(wide.values()[row]);
        bytes
            .putLong(0, value.shiftRight(Long.SIZE).longValue() ^ Long.MIN_VALUE)
            .putLong(Long.BYTES, value.longValue());
      } else {
        long value = ((LongVector) decimals).values()[row];
        bytes.putLong(0, (value >> 63) ^ Long.MIN_VALUE).putLong(Long.BYTES, value);
      }
      stored.appendBytes(bytes.array(), 0, WIDE_BYTES);
    }
    return stored.build();
  }

  private static Vector restoreWide(Type type, BytesVector stored) {
    VectorBuilder decimals = VectorBuilder.of(type, stored.size());
    ByteBuffer bytes = ByteBuffer.wrap(stored.data());
    for (int row = 0; row < stored.size(); row++) {
      int start = stored.starts()[row];
      if (stored.isNull(row)) {
        decimals.appendNull();
        continue;
      }
      Decoder.check(stored.length(row) == WIDE_BYTES, "a decimal has the wrong length");
      long low = bytes.getLong(start + Long.BYTES);
      if ((bytes.getLong(start) ^ Long.MIN_VALUE) == low >> 63) {
        decimals.appendLong(low);
      } else {
        byte[] signed = Arrays.copyOfRange(stored.data(), start, start + WIDE_BYTES);
        signed[0] ^= Byte.MIN_VALUE;
        decimals.appendUnscaled(new BigInteger(signed));
      }
    }
    return decimals.build();
  }
}
