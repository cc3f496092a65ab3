package dev.sluice.olap.encoding;

import net.jpountz.lz4.LZ4Factory;

/** LZ4 blocks, through the native library wherever it loads. */
public final class Lz4 {
  /** No block grows by more than this factor when it is decompressed. */
  public static final int MAX_RATIO = 255;

  private static final LZ4Factory FACTORY = factory();

  private Lz4() {}

  /** Appends the block of {@code source[0..length)}. */
  public static void compress(byte[] source, int length, Encoder out) {
    int room = FACTORY.fastCompressor().maxCompressedLength(length);
    out.reserve(room);
    out.advance(
        FACTORY.fastCompressor().compress(source, 0, length, out.array(), out.size(), room));
  }

  /** Fills {@code into[0..length)} from a block. */
  public static void decompress(byte[] block, int from, int blockLength, byte[] into, int length) {
    int written = FACTORY.safeDecompressor().decompress(block, from, blockLength, into, 0, length);
    Decoder.check(written == length, "a compressed block is cut short");
  }

  /** The library's own choice never loads native code in a plugin's class loader. */
  private static LZ4Factory factory() {
    try {
      return LZ4Factory.nativeInstance();
    } catch (LinkageError | AssertionError | UnsupportedOperationException e) {
      return LZ4Factory.safeInstance();
    }
  }
}
