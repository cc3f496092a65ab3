package dev.sluice.hive.format.parquet.schema;

import dev.sluice.hive.format.parquet.decode.PageBytes;
import dev.sluice.hive.format.parquet.decode.ValueBuffer;
import dev.sluice.hive.format.parquet.schema.LeafType.Form;
import dev.sluice.hive.format.read.Coercion;
import dev.sluice.hive.format.read.JulianCalendar;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a leaf's stored values into a vector of the table's type. Safe for any thread. */
public final class LeafConversion {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private final Type type;
  private final Form form;
  private final @Nullable LongUnaryOperator restore;
  private final Coercion coercion;

  LeafConversion(String column, FileColumn leaf, Type wanted, WriterHabits habits) {
    LeafType stored = asWanted(leaf, wanted);
    type = stored.type();
    form = stored.form();
    coercion = new Coercion(column, type, wanted);
    restore =
        switch (form) {
          case DAYS -> habits.julianDates() ? JulianCalendar::day : null;
          case MILLIS, MICROS, NANOS, INT96 ->
              habits.restoreTime(form == Form.INT96, wanted.kind() != Type.Kind.INSTANT);
          default -> null;
        };
  }

  /** Where a file leaves a value's meaning open, the table's type settles it. */
  private static LeafType asWanted(FileColumn leaf, Type wanted) {
    LeafType stored = LeafType.of(leaf.element());
    if (stored.type().equals(Type.INT) && wanted.equals(Type.DATE)) {
      return new LeafType(wanted, Form.DAYS);
    } else if (stored.form() == Form.UUID && wanted.equals(Type.BINARY)) {
      return new LeafType(wanted, Form.BYTES);
    } else if (wanted.equals(Type.BIGINT)
        && (stored.form() == Form.MILLIS
            || stored.form() == Form.MICROS
            || stored.form() == Form.NANOS)) {
      return new LeafType(wanted, Form.LONG);
    }
    return stored;
  }

  /** Converts values that are not ids. The result may share the buffer's arrays. */
  public Vector apply(ValueBuffer values, boolean @Nullable [] nulls) {
    return coercion.apply(
        switch (form) {
          case LONG -> new LongVector(type, values.size(), values.longs(), nulls);
          case BYTES -> values.bytes(type, nulls);
          case DAYS, MICROS -> restored(values, values.longs(), nulls);
          case MILLIS, NANOS, UNSIGNED_32 -> restored(values, rescaled(values), nulls);
          case INT96 ->
              restored(
                  values, int96(values.bytes(Type.BINARY, nulls), values.convertedLongs()), nulls);
          case FLOAT, DOUBLE -> floating(values, nulls);
          case BIG_ENDIAN -> decimals(values.bytes(Type.BINARY, nulls), values.convertedLongs());
          case UNSIGNED_64 -> unsigned(values, nulls);
          case FLOAT16, UUID -> rare(values.bytes(Type.BINARY, nulls));
        });
  }

  /** Whether converted statistics bound the converted values. */
  public boolean keepsOrder() {
    return form != Form.INT96 && coercion.keepsOrder();
  }

  /** Whether the stored values are ordered as signed numbers, as all old statistics are. */
  public boolean isSigned() {
    return switch (form) {
      case LONG, FLOAT, DOUBLE, DAYS, MILLIS, MICROS, NANOS -> true;
      default -> false;
    };
  }

  /** Whether the values are decimals in byte strings. */
  public boolean isBigEndian() {
    return form == Form.BIG_ENDIAN;
  }

  /** Whether a value has the same bits in the file as in the table's vectors. */
  public boolean keepsValues() {
    return coercion.keepsValues()
        && restore == null
        && (form == Form.LONG || form == Form.BYTES || form == Form.DAYS || form == Form.MICROS);
  }

  private Vector restored(ValueBuffer values, long[] stored, boolean @Nullable [] nulls) {
    if (restore == null) {
      return new LongVector(type, values.size(), stored, nulls);
    }
    long[] restored = values.convertedLongs();
    for (int i = 0; i < values.size(); i++) {
      restored[i] = restore.applyAsLong(stored[i]);
    }
    return new LongVector(type, values.size(), restored, nulls);
  }

  private long[] rescaled(ValueBuffer values) {
    long[] stored = values.longs();
    long[] out = values.convertedLongs();
    for (int i = 0; i < values.size(); i++) {
      out[i] =
          form == Form.MILLIS
              ? Math.multiplyExact(stored[i], 1000)
              : form == Form.NANOS ? Math.floorDiv(stored[i], 1000) : stored[i] & 0xFFFFFFFFL;
    }
    return out;
  }

  private static long[] int96(BytesVector stored, long[] out) {
    for (int i = 0; i < stored.size(); i++) {
      int at = stored.starts()[i];
      out[i] =
          stored.length(i) == 0
              ? 0
              : (PageBytes.intAt(stored.data(), at + 8) - JULIAN_DAY_OF_1970)
                      * JulianCalendar.MICROS_PER_DAY
                  + Math.floorDiv(PageBytes.longAt(stored.data(), at), 1000);
    }
    return out;
  }

  private Vector floating(ValueBuffer values, boolean @Nullable [] nulls) {
    long[] bits = values.longs();
    double[] out = values.convertedDoubles();
    int size = values.size();
    if (form == Form.DOUBLE) {
      for (int i = 0; i < size; i++) {
        out[i] = Double.longBitsToDouble(bits[i]);
      }
    } else {
      for (int i = 0; i < size; i++) {
        out[i] = Float.intBitsToFloat((int) bits[i]);
      }
    }
    return new DoubleVector(type, size, out, nulls);
  }

  private Vector decimals(BytesVector stored, long[] out) {
    byte[] data = stored.data();
    for (int i = 0; i < stored.size(); i++) {
      int start = stored.starts()[i];
      int length = stored.ends()[i] - start;
      if (length <= Long.BYTES) {
        out[i] =
            length == 0
                ? 0
                : Long.reverseBytes(PageBytes.longAt(data, start)) >> (Long.SIZE - 8 * length);
      } else {
        int extra = length - Long.BYTES;
        out[i] = Long.reverseBytes(PageBytes.longAt(data, start + extra));
        if (extra > Long.BYTES
            || Long.reverseBytes(PageBytes.longAt(data, start)) >> (Long.SIZE - 8 * extra)
                != out[i] >> 63) {
          return wideDecimals(stored);
        }
      }
    }
    return new LongVector(type, stored.size(), out, stored.nulls());
  }

  private Vector wideDecimals(BytesVector stored) {
    VectorBuilder out = VectorBuilder.of(type, stored.size());
    for (int i = 0; i < stored.size(); i++) {
      if (stored.isNull(i)) {
        out.appendNull();
      } else {
        out.appendUnscaled(
            stored.length(i) == 0
                ? BigInteger.ZERO
                : new BigInteger(stored.data(), stored.starts()[i], stored.length(i)));
      }
    }
    return out.build();
  }

  private Vector unsigned(ValueBuffer values, boolean @Nullable [] nulls) {
    LongVector signed = new LongVector(type, values.size(), values.longs(), nulls);
    if (Arrays.stream(signed.values(), 0, signed.size()).allMatch(value -> value >= 0)) {
      return signed;
    }
    VectorBuilder out = VectorBuilder.of(type, signed.size());
    for (int i = 0; i < signed.size(); i++) {
      out.append(
          signed.isNull(i) ? null : new BigDecimal(Long.toUnsignedString(signed.values()[i])));
    }
    return out.build();
  }

  private Vector rare(BytesVector stored) {
    VectorBuilder out = VectorBuilder.of(type, stored.size());
    for (int i = 0; i < stored.size(); i++) {
      ByteBuffer bytes = ByteBuffer.wrap(stored.data(), stored.starts()[i], stored.length(i));
      if (stored.isNull(i)) {
        out.appendNull();
      } else if (form == Form.UUID) {
        out.append(new java.util.UUID(bytes.getLong(), bytes.getLong()).toString());
      } else {
        out.appendDouble(halfFloat(bytes.order(ByteOrder.LITTLE_ENDIAN).getShort()));
      }
    }
    return out.build();
  }

  private static double halfFloat(short bits) {
    int exponent = (bits >> 10) & 31;
    int fraction = bits & 1023;
    double size =
        exponent == 31
            ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
            : exponent == 0
                ? Math.scalb((double) fraction, -24)
                : Math.scalb(1024.0 + fraction, exponent - 25);
    return bits < 0 ? -size : size;
  }
}
