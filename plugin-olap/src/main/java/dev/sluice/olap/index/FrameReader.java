package dev.sluice.olap.index;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * Reads what {@link FrameWriter} wrote. Damage shows as a runtime exception, and never as an
 * allocation much larger than the frame.
 */
final class FrameReader {
  private final ByteBuffer buffer;

  FrameReader(ByteBuffer frame) {
    buffer = frame.slice(frame.position(), frame.remaining() - Integer.BYTES);
    CRC32C checksum = new CRC32C();
    checksum.update(buffer.duplicate());
    int stored =
        frame.duplicate().order(ByteOrder.BIG_ENDIAN).getInt(frame.limit() - Integer.BYTES);
    require(stored == (int) checksum.getValue(), "a checksum does not match");
  }

  static void require(boolean sound, String damage) {
    if (!sound) {
      throw new IllegalArgumentException(damage);
    }
  }

  long number() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE - 1; shift += 7) {
      byte next = buffer.get();
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new IllegalArgumentException("a number is too long");
  }

  int number(int max) {
    long value = number();
    require(value <= max, "a number is out of range");
    return (int) value;
  }

  /** Reads bytes, and returns them after the first {@code shared} of {@code prefix}. */
  byte[] bytes(byte[] prefix, int shared) {
    int length = number(remaining());
    byte[] bytes = Arrays.copyOf(prefix, shared + length);
    buffer.get(bytes, shared, length);
    return bytes;
  }

  byte[] bytes() {
    return bytes(new byte[0], 0);
  }

  /** Reads strictly ascending values below a limit. */
  int[] gaps(int count, int limit) {
    require(count <= remaining(), "a set is cut short");
    int[] values = new int[count];
    int next = 0;
    for (int i = 0; i < count; i++) {
      values[i] = next + number(limit - 1 - next);
      next = values[i] + 1;
    }
    return values;
  }

  int remaining() {
    return buffer.remaining();
  }

  /** The bytes that are left. */
  ByteBuffer rest() {
    return buffer.slice();
  }
}
