package dev.sluice.hive.format.parquet.decode;

/** DELTA_LENGTH_BYTE_ARRAY: all of the lengths, then all of the bytes. */
final class DeltaLengthDecoder implements ValueDecoder {
  private final PageBytes in;
  private final DeltaDecoder lengths;

  DeltaLengthDecoder(PageBytes in) {
    this.in = in;
    lengths = DeltaDecoder.ofLengths(in);
  }

  @Override
  public void read(ValueBuffer out, int count) {
    out.reserve(count);
    for (int i = out.size; i < out.size + count; i++) {
      out.starts[i] = in.take(lengths.nextInt());
      out.ends[i] = in.position;
    }
    out.addRanges(in.data, count);
  }

  @Override
  public void skip(int count) {
    for (int i = 0; i < count; i++) {
      in.take(lengths.nextInt());
    }
  }
}
