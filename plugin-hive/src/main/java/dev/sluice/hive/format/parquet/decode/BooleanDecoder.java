package dev.sluice.hive.format.parquet.decode;

/** Booleans, a bit each. */
final class BooleanDecoder implements ValueDecoder {
  private final RunDecoder bits;

  BooleanDecoder(RunDecoder bits) {
    this.bits = bits;
  }

  @Override
  public void read(ValueBuffer out, int count) {
    out.reserve(count);
    out.reserveIds(count);
    bits.read(out.ids, out.size, count);
    for (int i = out.size; i < out.size + count; i++) {
      out.longs[i] = out.ids[i];
    }
    out.size += count;
  }

  @Override
  public void skip(int count) {
    bits.skip(count);
  }
}
