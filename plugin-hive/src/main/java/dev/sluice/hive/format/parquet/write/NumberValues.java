package dev.sluice.hive.format.parquet.write;

import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Booleans and integers, and floating-point numbers by the bits of their doubles. */
final class NumberValues extends LeafValues {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final PrimitiveTypeName physical;
  private final boolean floating;
  private final int width;
  private long[] values = new long[16];
  private long[] longs = {};
  private double[] doubles = {};

  /** No two numbers of 32 bits have one hash, which saves fetching them to compare. */
  private boolean allFitInts = true;

  NumberValues(PrimitiveTypeName physical) {
    this.physical = physical;
    floating = physical == PrimitiveTypeName.FLOAT || physical == PrimitiveTypeName.DOUBLE;
    width =
        switch (physical) {
          case BOOLEAN -> 1;
          case INT32, FLOAT -> Integer.BYTES;
          default -> Long.BYTES;
        };
  }

  @Override
  boolean @Nullable [] use(Vector flat) {
    if (flat instanceof DoubleVector vector) {
      doubles = vector.values();
      return vector.nulls();
    }
    longs = ((LongVector) flat).values();
    return ((LongVector) flat).nulls();
  }

  @Override
  int append(int row) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    values[size] = bits(row);
    allFitInts &= values[size] == (int) values[size];
    bytes += width;
    return size++;
  }

  @Override
  BytesInput plain() {
    byte[] packed = new byte[physical == PrimitiveTypeName.BOOLEAN ? (size + 7) / 8 : bytes];
    ByteBuffer out = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
    if (width == Long.BYTES) {
      out.asLongBuffer().put(values, 0, size);
    } else if (physical == PrimitiveTypeName.BOOLEAN) {
      for (int id = 0; id < size; id++) {
        packed[id >> 3] |= (byte) ((values[id] == 0 ? 0 : 1) << (id & 7));
      }
    } else {
      for (int id = 0; id < size; id++) {
        out.putInt(floating ? Float.floatToIntBits((float) real(id)) : Math.toIntExact(values[id]));
      }
    }
    return BytesInput.from(packed);
  }

  @Override
  void describe(int[] ids, int count, Statistics<?> statistics) {
    if (floating) {
      // The library counts each NaN, and knows what zeros mean as bounds.
      for (int i = 0; i < count; i++) {
        update(statistics, values[ids[i]]);
      }
    } else if (count > 0) {
      long min = Long.MAX_VALUE;
      long max = Long.MIN_VALUE;
      for (int i = 0; i < count; i++) {
        min = Math.min(min, values[ids[i]]);
        max = Math.max(max, values[ids[i]]);
      }
      update(statistics, min);
      update(statistics, max);
    }
  }

  @Override
  long bloomHash(int id, BloomFilter filter) {
    return switch (physical) {
      case INT32 -> filter.hash((int) values[id]);
      case FLOAT -> filter.hash((float) real(id));
      case DOUBLE -> filter.hash(real(id));
      default -> filter.hash(values[id]);
    };
  }

  @Override
  long retainedBytes() {
    return super.retainedBytes() + 8L * values.length;
  }

  @Override
  int hash(int row) {
    long bits = bits(row);
    long excess = bits - (int) bits;
    return (int) bits * (int) (GOLDEN_RATIO >> Integer.SIZE)
        + (int) (((excess >> Integer.SIZE) * GOLDEN_RATIO) >> Integer.SIZE);
  }

  @Override
  boolean holds(int id, int row) {
    long bits = bits(row);
    return (allFitInts && bits == (int) bits) || values[id] == bits;
  }

  private long bits(int row) {
    return floating ? Double.doubleToLongBits(doubles[row]) : longs[row];
  }

  private double real(int id) {
    return Double.longBitsToDouble(values[id]);
  }

  private void update(Statistics<?> statistics, long bits) {
    switch (physical) {
      case BOOLEAN -> statistics.updateStats(bits != 0);
      case INT32 -> statistics.updateStats(Math.toIntExact(bits));
      case FLOAT -> statistics.updateStats((float) Double.longBitsToDouble(bits));
      case DOUBLE -> statistics.updateStats(Double.longBitsToDouble(bits));
      default -> statistics.updateStats(bits);
    }
  }
}
