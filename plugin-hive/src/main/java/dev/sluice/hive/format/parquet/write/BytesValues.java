package dev.sluice.hive.format.parquet.write;

import static dev.sluice.hive.format.parquet.write.WrittenSchema.WIDE_DECIMAL_BYTES;

import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.type.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** Strings and binaries after their lengths, or wide decimals, end to end as a page holds them. */
final class BytesValues extends LeafValues {
  private static final VarHandle LENGTHS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private final boolean decimal;
  private final int lengthBytes;
  private final CRC32C hasher = new CRC32C();
  private byte[] stored = {};

  /** Where each value's length starts, and then where the last value ends. */
  private int[] offsets = new int[1];

  private BytesVector source = new BytesVector(Type.BINARY, 0, new byte[0], offsets, offsets, null);

  BytesValues(boolean decimal) {
    this.decimal = decimal;
    lengthBytes = decimal ? 0 : Integer.BYTES;
  }

  @Override
  boolean @Nullable [] use(Vector flat) {
    source = decimal ? twosComplements(flat) : (BytesVector) flat;
    return source.nulls();
  }

  @Override
  int append(int row) {
    int length = source.length(row);
    int end = Math.addExact(bytes + lengthBytes, length);
    if (end > stored.length) {
      stored = Arrays.copyOf(stored, Math.max(end, 2 * stored.length));
    }
    if (!decimal) {
      LENGTHS.set(stored, bytes, length);
    }
    System.arraycopy(source.data(), source.starts()[row], stored, end - length, length);
    bytes = end;
    if (size + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * offsets.length);
    }
    offsets[size + 1] = end;
    return size++;
  }

  @Override
  BytesInput plain() {
    return BytesInput.from(stored, 0, bytes);
  }

  @Override
  void describe(int[] ids, int count, Statistics<?> statistics) {
    boolean[] seen = new boolean[size];
    for (int i = 0; i < count; i++) {
      seen[ids[i]] = true;
    }
    int min = -1;
    int max = -1;
    for (int id = 0; id < size; id++) {
      if (seen[id]) {
        min = min < 0 || compare(id, min) < 0 ? id : min;
        max = max < 0 || compare(id, max) > 0 ? id : max;
      }
    }
    if (count > 0) {
      statistics.updateStats(binary(min));
      statistics.updateStats(binary(max));
    }
  }

  @Override
  long bloomHash(int id, BloomFilter filter) {
    return filter.hash(binary(id));
  }

  @Override
  long retainedBytes() {
    return super.retainedBytes() + stored.length + 4L * offsets.length;
  }

  @Override
  int hash(int row) {
    hasher.reset();
    hasher.update(source.data(), source.starts()[row], source.length(row));
    return (int) hasher.getValue();
  }

  @Override
  boolean holds(int id, int row) {
    return Arrays.equals(
        stored, start(id), end(id), source.data(), source.starts()[row], source.ends()[row]);
  }

  private int start(int id) {
    return offsets[id] + lengthBytes;
  }

  private int end(int id) {
    return offsets[id + 1];
  }

  /** The statistics copy the bounds that they keep from a reused array. */
  private Binary binary(int id) {
    return Binary.fromReusedByteArray(stored, start(id), end(id) - start(id));
  }

  /** Bytes are unsigned, but for a decimal's first. */
  private int compare(int one, int other) {
    int signs = decimal ? Byte.compare(stored[start(one)], stored[start(other)]) : 0;
    return signs != 0
        ? signs
        : Arrays.compareUnsigned(stored, start(one), end(one), stored, start(other), end(other));
  }

  private static BytesVector twosComplements(Vector decimals) {
    int size = decimals.size();
    ByteBuffer out = ByteBuffer.allocate(Math.multiplyExact(size, WIDE_DECIMAL_BYTES));
    int[] starts = new int[size];
    int[] ends = new int[size];
    boolean[] nulls = new boolean[size];
    for (int row = 0; row < size; row++) {
      starts[row] = out.position();
      nulls[row] = decimals.isNull(row);
      if (decimals instanceof LongVector longs) {
        out.putLong(longs.values()[row] >> (Long.SIZE - 1)).putLong(longs.values()[row]);
      } else {
        BigInteger value = ((WideDecimalVector) decimals).values()[row];
        if (value != null) {
          out.putLong(value.shiftRight(Long.SIZE).longValue()).putLong(value.longValue());
        }
      }
      ends[row] = out.position();
    }
    return new BytesVector(Type.BINARY, size, out.array(), starts, ends, nulls);
  }
}
