package dev.sluice.hive.format.text;

import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.FileRead;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.io.compress.bzip2.CBZip2InputStream;

/** The text of a bzip2 file from the first block whose marker starts in a byte range. */
final class Bzip2Blocks extends InputStream implements TextSource {
  private static final int MARKER_BITS = 48;
  private static final int MAGIC = ('B' << 16) | ('Z' << 8) | 'h';

  /** A block and the tables that decode it. */
  private static final int DECODER_BYTES = 5 << 20;

  private final InputStream blocks;
  private int ownedBlocks;
  private long produced;
  private long lastOwned = Long.MAX_VALUE;

  Bzip2Blocks(FileRead file, long start, long end) throws IOException {
    if (start == 0) {
      byte[] magic = new byte[4];
      file.read(0, magic, 0, magic.length);
      BadFile.check(
          ByteBuffer.wrap(magic).getInt() >>> 8 == MAGIC, "it does not start with bzip2's mark");
    }
    if (end == file.length()) {
      checkEnding(file);
    }
    // The file's first block follows its four-byte header, and goes with the first range.
    long from = start == 0 ? 0 : Math.max(start, 5);
    ownedBlocks =
        start == 0 && end == file.length()
            ? Integer.MAX_VALUE
            : countMarkers(file, from, Math.max(end, 5));
    file.buffers().charge(DECODER_BYTES);
    blocks =
        ownedBlocks == 0
            ? InputStream.nullInputStream()
            : new CBZip2InputStream(
                new FileStream(file, from, end), SplittableCompressionCodec.READ_MODE.BYBLOCK);
  }

  @Override
  public InputStream text() {
    return this;
  }

  @Override
  public long lastOwned() {
    return lastOwned;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    int count;
    while ((count = blocks.read(into, offset, length)) == CBZip2InputStream.END_OF_BLOCK) {
      if (--ownedBlocks == 0) {
        lastOwned = produced;
      }
    }
    produced += Math.max(count, 0);
    return count;
  }

  @Override
  public void close() throws IOException {
    blocks.close();
  }

  /** Markers start at any bit, and blocks can be found by them alone. */
  private static int countMarkers(FileRead file, long start, long end) throws IOException {
    InputStream in = new FileStream(file, start, end);
    int count = 0;
    long window = 0;
    int next;
    for (long bits = 8;
        bits < 8 * (end - start) + MARKER_BITS + 8 && (next = in.read()) >= 0;
        bits += 8) {
      window = (window << 8) | next;
      for (int shift = 0; shift < 8; shift++) {
        long markerStart = bits - shift - MARKER_BITS;
        count +=
            ((window >>> shift) & ((1L << MARKER_BITS) - 1)) == CBZip2InputStream.BLOCK_DELIMITER
                    && markerStart >= 0
                    && markerStart < 8 * (end - start)
                ? 1
                : 0;
      }
    }
    return count;
  }

  /** Reading by blocks would take a file that was cut after one of them for complete. */
  private static void checkEnding(FileRead file) throws IOException {
    byte[] last = new byte[11];
    file.read(file.length() - last.length, last, 0, last.length);
    BigInteger bits = new BigInteger(1, last);
    BadFile.check(
        IntStream.range(32, 40)
            .anyMatch(
                shift ->
                    (bits.shiftRight(shift).longValue() & ((1L << MARKER_BITS) - 1))
                        == CBZip2InputStream.EOS_DELIMITER),
        "it does not end as a bzip2 stream does");
  }
}
