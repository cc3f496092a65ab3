package dev.sluice.hive.format.parquet.decode;

/** Byte strings end to end: of one width, or, if that is 0, each after its length. */
final class PlainBytesDecoder implements ValueDecoder {
  private final PageBytes in;
  private final int width;

  PlainBytesDecoder(PageBytes in, int width) {
    this.in = in;
    this.width = width;
  }

  @Override
  public void read(ValueBuffer out, int count) {
    out.reserve(count);
    int[] starts = out.starts;
    int[] ends = out.ends;
    int last = out.size + count;
    if (width > 0) {
      for (int i = out.size, at = in.take((long) count * width); i < last; i++, at += width) {
        starts[i] = at;
        ends[i] = at + width;
      }
    } else {
      int at = in.position;
      for (int i = out.size; i < last; i++) {
        starts[i] = at + 4;
        at = endOfValue(at);
        ends[i] = at;
      }
      in.position = at;
    }
    out.addRanges(in.data, count);
  }

  @Override
  public void skip(int count) {
    if (width > 0) {
      in.take((long) count * width);
    } else {
      int at = in.position;
      for (int i = 0; i < count; i++) {
        at = endOfValue(at);
      }
      in.position = at;
    }
  }

  private int endOfValue(int at) {
    int length = PageBytes.intAt(in.data, at);
    if (length < 0 || length > in.end - 4 - at) {
      throw PageBytes.tooShort();
    }
    return at + 4 + length;
  }
}
