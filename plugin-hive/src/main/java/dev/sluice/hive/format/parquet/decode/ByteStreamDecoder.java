package dev.sluice.hive.format.parquet.decode;

import dev.sluice.hive.format.read.BadFile;

/** BYTE_STREAM_SPLIT: the first byte of every value, then the second of every value, and so on. */
final class ByteStreamDecoder implements ValueDecoder {
  private final byte[] data;
  private final int width;
  private final int valueCount;
  private final boolean holdsBytes;
  private final PageBytes firstBytes;

  ByteStreamDecoder(PageBytes in, int width, boolean holdsBytes) {
    BadFile.check(
        in.remaining() % width == 0 && in.remaining() > 0,
        "a page's byte streams differ in length");
    this.data = in.data;
    this.width = width;
    this.holdsBytes = holdsBytes;
    valueCount = in.remaining() / width;
    firstBytes = in.slice(valueCount);
  }

  @Override
  public void read(ValueBuffer out, int count) {
    int start = firstBytes.take(count);
    if (holdsBytes) {
      byte[] value = new byte[width];
      for (int i = 0; i < count; i++) {
        for (int stream = 0; stream < width; stream++) {
          value[stream] = data[start + stream * valueCount + i];
        }
        out.addBytes(value, 0, width);
      }
      return;
    }
    out.reserve(count);
    long[] values = out.longs;
    int first = out.size;
    // The last stream comes first, and brings the sign.
    int at = start + (width - 1) * valueCount;
    for (int i = 0; i < count; i++) {
      values[first + i] = data[at + i];
    }
    for (at -= valueCount; at >= start; at -= valueCount) {
      for (int i = 0; i < count; i++) {
        values[first + i] = (values[first + i] << 8) | (data[at + i] & 0xFF);
      }
    }
    out.size += count;
  }

  @Override
  public void skip(int count) {
    firstBytes.take(count);
  }
}
