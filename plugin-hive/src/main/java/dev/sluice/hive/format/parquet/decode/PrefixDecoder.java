package dev.sluice.hive.format.parquet.decode;

import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import org.jspecify.annotations.Nullable;

/** DELTA_BYTE_ARRAY: each value is a prefix of the one before, and a suffix of its own. */
final class PrefixDecoder implements ValueDecoder {
  private final PageBytes in;
  private final Buffers buffers;
  private final DeltaDecoder prefixes;
  private final DeltaDecoder suffixes;
  private byte[] value = {};
  private int length;

  /** Before 1.8, parquet-mr let a page's first value share a prefix with the page before. */
  PrefixDecoder(PageBytes in, Buffers buffers, @Nullable ValueDecoder before) {
    this.in = in;
    this.buffers = buffers;
    prefixes = DeltaDecoder.ofLengths(in);
    suffixes = DeltaDecoder.ofLengths(in);
    if (before instanceof PrefixDecoder earlier) {
      value = earlier.value;
      length = earlier.length;
    }
  }

  @Override
  public void read(ValueBuffer out, int count) {
    for (int i = 0; i < count; i++) {
      advance();
      out.addBytes(value, 0, length);
    }
  }

  @Override
  public void skip(int count) {
    for (int i = 0; i < count; i++) {
      advance();
    }
  }

  private void advance() {
    int prefix = prefixes.nextInt();
    int suffix = suffixes.nextInt();
    BadFile.check(
        prefix >= 0 && prefix <= length, "a value shares more bytes than the one before has");
    int start = in.take(suffix);
    length = prefix + suffix;
    value = buffers.grow(value, length);
    System.arraycopy(in.data, start, value, prefix, suffix);
  }
}
