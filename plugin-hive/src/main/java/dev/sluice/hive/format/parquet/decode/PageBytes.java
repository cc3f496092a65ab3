package dev.sluice.hive.format.parquet.decode;

import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A position in the bytes of a page. The array has {@link Buffers#PADDING} past the end. */
public final class PageBytes {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  final byte[] data;
  final int end;
  int position;

  public PageBytes(byte[] data, int position, int end) {
    this.data = data;
    this.position = position;
    this.end = end;
  }

  /** The little-endian long at an offset. */
  public static long longAt(byte[] data, int offset) {
    return (long) LONGS.get(data, offset);
  }

  /** The little-endian int at an offset. */
  public static int intAt(byte[] data, int offset) {
    return (int) INTS.get(data, offset);
  }

  /** Passes over some bytes, and returns them. */
  public PageBytes slice(long length) {
    int start = take(length);
    return new PageBytes(data, start, position);
  }

  /** Passes over a length and that many bytes, and returns the bytes. */
  public PageBytes sliceWithLength() {
    return slice(intAt(data, take(4)));
  }

  int remaining() {
    return end - position;
  }

  /** Passes over some bytes, and returns where they start. */
  int take(long length) {
    if (length < 0 || length > end - position) {
      throw tooShort();
    }
    int start = position;
    position += (int) length;
    return start;
  }

  int readByte() {
    return data[take(1)] & 0xFF;
  }

  long readVarLong() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw BadFile.damaged("a number in a page has no end");
  }

  long readZigZag() {
    long value = readVarLong();
    return (value >>> 1) ^ -(value & 1);
  }

  static BadFile tooShort() {
    return BadFile.damaged("a page is shorter than its values");
  }
}
