package dev.sluice.hive.format.parquet.decode;

import dev.sluice.hive.format.read.BadFile;

/** DELTA_BINARY_PACKED: a first value, then blocks of differences in bit-packed miniblocks. */
final class DeltaDecoder implements ValueDecoder {
  private static final int MAX_BLOCK_VALUES = 1 << 20;

  private final PageBytes in;
  private final boolean narrow;
  private final int miniblocks;
  private final int miniblockValues;
  private final long[] single = new long[1];

  /** The values that lie in miniblocks not yet started. */
  private long unstarted;

  private long previous;
  private long minimum;
  private int widthsStart;
  private int miniblock;
  private int start;
  private int width;
  private int index;
  private int left;

  /** Starts decoding values that, if {@code narrow}, have 32 bits and wrap around there. */
  DeltaDecoder(PageBytes in, boolean narrow) {
    this.in = in;
    this.narrow = narrow;
    long blockValues = in.readVarLong();
    long parts = in.readVarLong();
    long total = in.readVarLong();
    BadFile.check(
        parts > 0
            && blockValues >= parts
            && blockValues <= MAX_BLOCK_VALUES
            && blockValues % (8 * parts) == 0
            && total >= 0,
        "a page has an invalid delta header");
    miniblocks = (int) parts;
    miniblockValues = (int) (blockValues / parts);
    miniblock = miniblocks;
    // The first value is read as a miniblock of one difference of zero.
    previous = in.readZigZag();
    left = (int) Math.min(total, 1);
    unstarted = total - left;
  }

  /** Passes over a run of 32-bit values, and returns a decoder for it. */
  static DeltaDecoder ofLengths(PageBytes in) {
    DeltaDecoder lengths = new DeltaDecoder(new PageBytes(in.data, in.position, in.end), true);
    DeltaDecoder walker = new DeltaDecoder(in, true);
    while (walker.unstarted > 0) {
      walker.nextMiniblock();
    }
    return lengths;
  }

  @Override
  public void read(ValueBuffer out, int count) {
    out.reserve(count);
    read(out.longs, out.size, count);
    out.size += count;
  }

  @Override
  public void skip(int count) {
    for (int i = 0; i < count; i++) {
      read(single, 0, 1);
    }
  }

  int nextInt() {
    read(single, 0, 1);
    return (int) single[0];
  }

  private void read(long[] out, int offset, int count) {
    for (int end = offset + count; offset < end; ) {
      if (left == 0) {
        nextMiniblock();
      }
      int n = Math.min(left, end - offset);
      long value = previous;
      for (int i = 0; i < n; i++) {
        value += minimum + BitPacking.getLong(in.data, start, width, index + i);
        out[offset + i] = narrow ? (int) value : value;
      }
      previous = value;
      index += n;
      left -= n;
      offset += n;
    }
  }

  private void nextMiniblock() {
    if (unstarted == 0) {
      throw PageBytes.tooShort();
    }
    if (miniblock == miniblocks) {
      minimum = in.readZigZag();
      widthsStart = in.take(miniblocks);
      miniblock = 0;
    }
    width = in.data[widthsStart + miniblock++] & 0xFF;
    BadFile.check(width <= Long.SIZE, "a page has differences of more than 64 bits");
    index = 0;
    left = (int) Math.min(unstarted, miniblockValues);
    unstarted -= left;
    // Some writers do not pad the miniblock that ends the page.
    int needed = (left * width + 7) / 8;
    start = in.take(Math.max(needed, Math.min(miniblockValues * width / 8, in.remaining())));
  }
}
