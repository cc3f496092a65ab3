package dev.sluice.hive.format.parquet.decode;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Numbers of 4 or 8 bytes, end to end. */
final class PlainNumberDecoder implements ValueDecoder {
  private final PageBytes in;
  private final int width;

  PlainNumberDecoder(PageBytes in, int width) {
    this.in = in;
    this.width = width;
  }

  @Override
  public void read(ValueBuffer out, int count) {
    int start = in.take((long) count * width);
    out.reserve(count);
    byte[] data = in.data;
    long[] values = out.longs;
    int first = out.size;
    if (width == Long.BYTES) {
      ByteBuffer.wrap(data, start, count * width)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .get(values, first, count);
    } else {
      for (int i = 0; i < count; i++) {
        values[first + i] = PageBytes.intAt(data, start + 4 * i);
      }
    }
    out.size += count;
  }

  @Override
  public void skip(int count) {
    in.take((long) count * width);
  }

  @Override
  public void pick(ValueBuffer out, Picks picks) {
    int origin = in.take((long) picks.span() * width) - picks.base() * width;
    out.reserve(picks.count());
    byte[] data = in.data;
    long[] values = out.longs;
    int[] rows = picks.rows();
    int shift = out.size - picks.from();
    if (width == Long.BYTES) {
      for (int i = picks.from(); i < picks.to(); i++) {
        values[i + shift] = PageBytes.longAt(data, origin + 8 * rows[i]);
      }
    } else {
      for (int i = picks.from(); i < picks.to(); i++) {
        values[i + shift] = PageBytes.intAt(data, origin + 4 * rows[i]);
      }
    }
    out.size += picks.count();
  }
}
