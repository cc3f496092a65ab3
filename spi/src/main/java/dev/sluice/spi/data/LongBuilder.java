package dev.sluice.spi.data;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds longs, and keeps the decimals that do not fit one on the side. */
final class LongBuilder extends VectorBuilder {
  private long[] values;
  private @Nullable BigInteger @Nullable [] wide;

  LongBuilder(Type type, int capacity) {
    super(type, capacity);
    values = new long[capacity];
  }

  @Override
  public VectorBuilder appendLong(long value) {
    int row = claim(1);
    values[row] = value;
    return this;
  }

  @Override
  public VectorBuilder appendUnscaled(BigInteger value) {
    appendLong(value.longValue());
    if (value.bitLength() >= Long.SIZE) {
      if (wide == null) {
        wide = new BigInteger[values.length];
      }
      wide[size - 1] = value;
    }
    return this;
  }

  @Override
  public VectorBuilder appendAll(Vector source) {
    if (!(source.flatten() instanceof LongVector longs)) {
      return super.appendAll(source);
    }
    int first = claim(longs.size());
    System.arraycopy(longs.values(), 0, values, first, longs.size());
    markNulls(first, longs.nulls(), longs.size());
    return this;
  }

  @Override
  public Vector build() {
    if (wide == null) {
      return new LongVector(type, size, values, nulls);
    }
    for (int row = 0; row < size; row++) {
      if (wide[row] == null && (nulls == null || !nulls[row])) {
        wide[row] = BigInteger.valueOf(values[row]);
      }
    }
    return new WideDecimalVector(type, size, wide);
  }

  @Override
  public long retainedBytes() {
    return (wide == null ? 8L : 80L) * values.length + Nulls.bytes(nulls);
  }

  @Override
  VectorBuilder appendObject(Object value) {
    return type.kind() == Type.Kind.DECIMAL
        ? appendUnscaled(Values.unscaled(type, (BigDecimal) value))
        : appendLong(Values.toLong(type, value));
  }

  @Override
  VectorBuilder appendFlat(Vector source, int row) {
    return source instanceof WideDecimalVector decimals
        ? appendUnscaled(requireNonNull(decimals.values()[row]))
        : appendLong(((LongVector) source).values()[row]);
  }

  @Override
  void resize(int newCapacity) {
    values = Arrays.copyOf(values, newCapacity);
    wide = wide == null ? null : Arrays.copyOf(wide, newCapacity);
  }
}
