package dev.sluice.hive.format.parquet.write;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.bitpacking.BytePacker;
import org.apache.parquet.column.values.bitpacking.Packer;

/** Parquet's mix of repeated and bit-packed runs, for a whole page's levels or ids at once. */
final class Runs {
  /** Values are packed in groups of eight. */
  private static final int GROUP = 8;

  private Runs() {}

  /** Levels from 0 to {@code greatest}, after their length. There are none if that is 0. */
  static BytesInput ofLevels(byte[] levels, int count, int greatest) {
    if (greatest == 0) {
      return BytesInput.empty();
    }
    int[] values = new int[count];
    for (int i = 0; i < count; i++) {
      values[i] = levels[i] & 0xFF;
    }
    BytesInput runs = encode(values, count, BytesUtils.getWidthFromMaxInt(greatest));
    return BytesInput.concat(BytesInput.fromInt((int) runs.size()), runs);
  }

  /** Ids into a dictionary of some size, after their width. */
  static BytesInput ofIds(int[] ids, int count, int size) {
    int width = BytesUtils.getWidthFromMaxInt(Math.max(1, size - 1));
    return BytesInput.concat(BytesInput.from(new byte[] {(byte) width}), encode(ids, count, width));
  }

  private static BytesInput encode(int[] values, int count, int width) {
    // No group takes more than its bits and a header, and no repeat more than a group would.
    ByteBuffer out = ByteBuffer.allocate((count / GROUP + 2) * (width + 2));
    int pending = 0;
    for (int at = 0; at < count; ) {
      int end = at + 1;
      while (end < count && values[end] == values[at]) {
        end++;
      }
      // Breaking off a packed run costs two headers, which a short repeat does not repay.
      if (end - at < GROUP || (end - at) * (long) width < 32) {
        at += GROUP;
        continue;
      }
      pack(values, pending, at, width, out);
      putHeader((end - at) << 1, out);
      for (int shift = 0; shift < width; shift += Byte.SIZE) {
        out.put((byte) (values[at] >> shift));
      }
      at = end;
      pending = end;
    }
    pack(values, pending, count, width, out);
    return BytesInput.from(out.array(), 0, out.position());
  }

  /** Only a page's last run may end within a group, which zeros then fill. */
  private static void pack(int[] values, int from, int to, int width, ByteBuffer out) {
    if (from < to) {
      putHeader((((to - from + GROUP - 1) / GROUP) << 1) | 1, out);
      BytePacker packer = Packer.LITTLE_ENDIAN.newBytePacker(width);
      int position = out.position();
      for (int at = from; at < to; at += GROUP, position += width) {
        if (to - at >= GROUP) {
          packer.pack8Values(values, at, out.array(), out.arrayOffset() + position);
        } else {
          int[] last = Arrays.copyOf(Arrays.copyOfRange(values, at, to), GROUP);
          packer.pack8Values(last, 0, out.array(), out.arrayOffset() + position);
        }
      }
      out.position(position);
    }
  }

  private static void putHeader(int header, ByteBuffer out) {
    int rest = header;
    for (; rest > 0x7F; rest >>>= 7) {
      out.put((byte) (rest | 0x80));
    }
    out.put((byte) rest);
  }
}
