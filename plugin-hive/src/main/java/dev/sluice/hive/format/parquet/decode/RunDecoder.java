package dev.sluice.hive.format.parquet.decode;

import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import java.util.Arrays;

/**
 * Decodes the mix of repeated and bit-packed runs that holds levels, dictionary ids and booleans.
 */
public final class RunDecoder {
  private final PageBytes in;
  private final int width;
  private int left;
  private boolean packed;
  private int repeatedValue;
  private int packedStart;
  private int packedIndex;

  public RunDecoder(PageBytes in, int width) {
    BadFile.check(width >= 0 && width <= Integer.SIZE, "a page has ids of more than 32 bits");
    this.in = in;
    this.width = width;
  }

  /** A decoder of bytes that are all one bit-packed run, with no header. */
  static RunDecoder packed(PageBytes in, int width) {
    RunDecoder decoder = new RunDecoder(in, width);
    decoder.startPacked(Integer.MAX_VALUE);
    return decoder;
  }

  /** A decoder of levels in the deprecated encoding, which packs the most significant bit first. */
  public static RunDecoder packedBackwards(PageBytes in, int width, int count) {
    PageBytes levels = in.slice(((long) count * width + 7) / 8);
    byte[] turned = new byte[levels.remaining() + Buffers.PADDING];
    for (long bit = 0; bit < (long) count * width; bit++) {
      int set = (levels.data[levels.position + (int) (bit >>> 3)] >> (7 - (int) (bit & 7))) & 1;
      long target = bit - 2 * (bit % width) + width - 1;
      turned[(int) (target >>> 3)] |= (byte) (set << (int) (target & 7));
    }
    return packed(new PageBytes(turned, 0, levels.remaining()), width);
  }

  /** Passes over the next values if they are one run of {@code value}. */
  public boolean skipIfAll(int value, int count) {
    if (left == 0) {
      nextRun();
    }
    boolean all = !packed && repeatedValue == value && left >= count;
    left -= all ? count : 0;
    return all;
  }

  /** Decodes the next values into {@code out[offset..offset + count)}. */
  public void read(int[] out, int offset, int count) {
    for (int end = offset + count; offset < end; ) {
      int n = available(end - offset);
      if (packed) {
        BitPacking.unpack(in.data, packedStart, width, packedIndex, out, offset, n);
      } else {
        Arrays.fill(out, offset, offset + n, repeatedValue);
      }
      consume(n);
      offset += n;
    }
  }

  /** Decodes only the picked ones of the next values, into {@code out} from {@code offset} on. */
  void pick(int[] out, int offset, Picks picks) {
    int[] rows = picks.rows();
    int next = picks.from();
    int row = picks.base();
    for (int end = row + picks.span(); row < end; ) {
      int n = available(end - row);
      int first = next;
      int firstIndex = packedIndex - row;
      row += n;
      if (packed) {
        next =
            BitPacking.pick(
                in.data, packedStart, width, firstIndex, picks, first, row, out, offset);
      } else {
        for (; next < picks.to() && rows[next] < row; next++) {
          out[offset + next - first] = repeatedValue;
        }
      }
      offset += next - first;
      consume(n);
    }
  }

  /** Passes over the next values. */
  void skip(int count) {
    while (count > 0) {
      int n = available(count);
      consume(n);
      count -= n;
    }
  }

  /** Passes over the next values, which are single bits, and returns how many are set. */
  public int skipCountingOnes(int count) {
    int ones = 0;
    while (count > 0) {
      int n = available(count);
      if (packed) {
        for (int i = 0; i < n; i += 56) {
          int bit = packedIndex + i;
          long word = PageBytes.longAt(in.data, packedStart + (bit >>> 3)) >>> (bit & 7);
          ones += Long.bitCount(word & ((1L << Math.min(56, n - i)) - 1));
        }
      } else {
        ones += n * repeatedValue;
      }
      consume(n);
      count -= n;
    }
    return ones;
  }

  private int available(int wanted) {
    if (left == 0) {
      nextRun();
    }
    return Math.min(left, wanted);
  }

  private void consume(int count) {
    left -= count;
    packedIndex += count;
  }

  private void nextRun() {
    while (left == 0) {
      long header = in.readVarLong();
      long length = Math.min(header >>> 1, Integer.MAX_VALUE);
      if ((header & 1) == 1) {
        startPacked(8 * length);
      } else {
        packed = false;
        left = (int) length;
        repeatedValue = BitPacking.get(in.data, in.take((width + 7) / 8), width, 0);
      }
    }
  }

  /** Some writers leave out the unused end of a page's last run. */
  private void startPacked(long count) {
    long present = width == 0 ? count : Math.min(count, 8L * in.remaining() / width);
    packed = true;
    packedIndex = 0;
    left = (int) Math.min(present, Integer.MAX_VALUE);
    packedStart = in.take((present * width + 7) / 8);
  }
}
