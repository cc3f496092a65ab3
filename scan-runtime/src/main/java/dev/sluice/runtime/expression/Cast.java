package dev.sluice.runtime.expression;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Casts vectors: the common cases in loops over arrays, and the rest through {@link ValueCast}. */
final class Cast implements Kernel {
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  /** Longs of up to this many bits are exact as doubles. */
  private static final int DOUBLE_BITS = 53;

  private final Type from;
  private final Type to;
  private final boolean lenient;
  private final Flattener flattener = new Flattener();
  private double[] doubles = {};

  /** A lenient cast gives NULL where another would fail. */
  Cast(Type from, Type to, boolean lenient) {
    this.from = from;
    this.to = to;
    this.lenient = lenient;
  }

  @Override
  public Vector apply(List<Vector> operands, int count) {
    Vector values = flattener.flatten(operands.get(0));
    Vector cast = from.equals(to) ? values : castArrays(values, count);
    if (cast != null) {
      return cast;
    }
    VectorBuilder results = VectorBuilder.of(to, count);
    for (int row = 0; row < count; row++) {
      Object value = values.get(row);
      Object result = value == null ? null : ValueCast.cast(from, to, value);
      if (value != null && result == null && !lenient) {
        throw SluiceException.userError(
            "Cannot cast "
                + ValueCast.shown(from, value)
                + " to "
                + to
                + ": it is not a value of that type, or is out of its range. Correct the value, or use TRY_CAST to get NULL.");
      }
      results.append(result);
    }
    return results.build();
  }

  private @Nullable Vector castArrays(Vector values, int count) {
    if (values instanceof LongVector longs) {
      if (Decimals.isExact(from) && Decimals.isExact(to)) {
        long[] digits = rescale(longs);
        return digits != null && Decimals.fit(digits, count, to)
            ? new LongVector(to, count, digits, longs.nulls())
            : null;
      } else if (Decimals.isExact(from) && to.kind() == Type.Kind.DOUBLE) {
        return toDoubles(longs);
      } else if (Decimals.isExact(from) && to.equals(Type.STRING)) {
        return toStrings(longs);
      }
      return castTimes(longs);
    } else if (values instanceof DoubleVector floats && to.kind() == Type.Kind.DOUBLE) {
      return new DoubleVector(to, count, floats.values(), floats.nulls());
    } else if (values instanceof BytesVector bytes
        && from.isString()
        && to.kind() == Type.Kind.VARCHAR) {
      for (int row = 0; to.precision() < Type.UNBOUNDED && row < count; row++) {
        if (bytes.length(row) > to.precision()) {
          return null;
        }
      }
      return new BytesVector(to, count, bytes.data(), bytes.starts(), bytes.ends(), bytes.nulls());
    }
    return null;
  }

  private long @Nullable [] rescale(LongVector numbers) {
    if (to.scale() >= from.scale()) {
      return Decimals.raise(numbers, to.scale());
    }
    long divisor = Decimals.power(from.scale() - to.scale());
    if (divisor == 0) {
      return null;
    }
    long[] digits = new long[numbers.size()];
    for (int i = 0; i < digits.length; i++) {
      digits[i] = Decimals.divideRounded(numbers.values()[i], divisor);
    }
    return digits;
  }

  private @Nullable Vector toDoubles(LongVector numbers) {
    int count = numbers.size();
    long[] digits = numbers.values();
    double divisor = (double) Decimals.power(from.scale());
    if (divisor == 0 || (divisor > 1 && Decimals.bits(digits, count) > DOUBLE_BITS)) {
      return null;
    }
    doubles = doubles.length < count ? new double[count] : doubles;
    for (int i = 0; i < count; i++) {
      doubles[i] = (double) digits[i];
    }
    for (int i = 0; divisor > 1 && i < count; i++) {
      doubles[i] /= divisor;
    }
    return new DoubleVector(to, count, doubles, numbers.nulls());
  }

  private Vector toStrings(LongVector numbers) {
    VectorBuilder strings = VectorBuilder.of(to, numbers.size());
    byte[] text = new byte[NumberText.MAX_BYTES];
    for (int row = 0; row < numbers.size(); row++) {
      if (numbers.isNull(row)) {
        strings.appendNull();
      } else {
        strings.appendBytes(
            text, 0, NumberText.write(numbers.values()[row], from.scale(), text, 0));
      }
    }
    return strings.build();
  }

  private @Nullable Vector castTimes(LongVector times) {
    if (!ValueCast.isTime(from) || !ValueCast.isTime(to)) {
      return null;
    }
    long[] values = Arrays.copyOf(times.values(), times.size());
    if (to.kind() == Type.Kind.DATE) {
      for (int i = 0; i < values.length; i++) {
        values[i] = Math.floorDiv(values[i], MICROS_PER_DAY);
      }
    } else if (from.kind() == Type.Kind.DATE) {
      if (Decimals.bits(values, values.length) > Long.numberOfLeadingZeros(MICROS_PER_DAY) - 2) {
        return null;
      }
      for (int i = 0; i < values.length; i++) {
        values[i] *= MICROS_PER_DAY;
      }
    }
    return new LongVector(to, values.length, values, times.nulls());
  }
}
