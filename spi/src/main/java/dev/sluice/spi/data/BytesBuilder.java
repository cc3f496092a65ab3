package dev.sluice.spi.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Type;
import java.util.Arrays;

/** Builds strings and binaries end to end in one array. */
final class BytesBuilder extends VectorBuilder {
  private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

  private byte[] data = new byte[0];
  private int used;
  private int[] starts;
  private int[] ends;

  BytesBuilder(Type type, int capacity) {
    super(type, capacity);
    starts = new int[capacity];
    ends = new int[capacity];
  }

  @Override
  public VectorBuilder appendBytes(byte[] bytes, int from, int to) {
    int length = to - from;
    if (length > data.length - used) {
      grow((long) used + length);
    }
    System.arraycopy(bytes, from, data, used, length);
    int row = claim(1);
    starts[row] = used;
    used += length;
    ends[row] = used;
    return this;
  }

  @Override
  public Vector build() {
    return new BytesVector(type, size, data, starts, ends, nulls);
  }

  @Override
  public long retainedBytes() {
    return data.length + 8L * starts.length + Nulls.bytes(nulls);
  }

  @Override
  VectorBuilder appendObject(Object value) {
    byte[] bytes = type.isString() ? ((String) value).getBytes(UTF_8) : (byte[]) value;
    return appendBytes(bytes, 0, bytes.length);
  }

  @Override
  VectorBuilder appendFlat(Vector source, int row) {
    BytesVector bytes = (BytesVector) source;
    return appendBytes(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
  }

  @Override
  void fillNull(int row) {
    starts[row] = used;
    ends[row] = used;
  }

  @Override
  void resize(int newCapacity) {
    starts = Arrays.copyOf(starts, newCapacity);
    ends = Arrays.copyOf(ends, newCapacity);
  }

  private void grow(long needed) {
    if (needed > MAX_BYTES) {
      throw new SluiceException(
          SluiceException.Kind.LIMIT_EXCEEDED,
          "One column holds more than 2 GB in memory at once. Select fewer or shorter values.");
    }
    data = Arrays.copyOf(data, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * data.length)));
  }
}
