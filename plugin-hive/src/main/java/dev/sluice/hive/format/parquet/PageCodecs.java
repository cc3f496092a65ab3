package dev.sluice.hive.format.parquet;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.decoder.BrotliInputStream;
import com.github.luben.zstd.Zstd;
import dev.sluice.hive.format.read.BadFile;
import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** Decompresses pages from array to array, without Hadoop's streams and configuration. */
final class PageCodecs {
  private PageCodecs() {}

  /**
   * Decompresses {@code in[from..from + length)} into exactly the first {@code size} bytes of
   * {@code out}.
   */
  static void decompress(
      CompressionCodec codec, byte[] in, int from, int length, byte[] out, int size)
      throws IOException {
    long produced =
        switch (codec) {
          case UNCOMPRESSED -> copy(new ByteArrayInputStream(in, from, length), out, size);
          // The native decoder trusts the output to be as long as the input says.
          case SNAPPY ->
              Snappy.uncompressedLength(in, from, length) == size
                  ? Snappy.uncompress(in, from, length, out, 0)
                  : -1;
          case ZSTD -> Zstd.decompressByteArray(out, 0, size, in, from, length);
          case GZIP ->
              copy(
                  new GZIPInputStream(
                      new ByteArrayInputStream(in, from, length), Math.max(length, 1)),
                  out,
                  size);
          case BROTLI -> brotli(in, from, length, out, size);
          case LZO -> hadoopBlocks(new LzoDecompressor(), in, from, length, out, size);
          case LZ4_RAW -> new Lz4Decompressor().decompress(in, from, length, out, 0, size);
          // Under this name parquet-mr frames its blocks, and old parquet-cpp does not.
          case LZ4 ->
              hadoopBlocks(new Lz4Decompressor(), in, from, length, out, size) == size
                  ? size
                  : new Lz4Decompressor().decompress(in, from, length, out, 0, size);
        };
    BadFile.check(produced == size, "a page does not decompress to its stated size");
  }

  private static int copy(InputStream stream, byte[] out, int size) throws IOException {
    try (stream) {
      int produced = stream.readNBytes(out, 0, size);
      return stream.read() < 0 ? produced : -1;
    }
  }

  private static int brotli(byte[] in, int from, int length, byte[] out, int size)
      throws IOException {
    if (!Brotli4jLoader.isAvailable()) {
      throw BadFile.unsupported("Brotli compression on a platform without its native library");
    }
    return copy(new BrotliInputStream(new ByteArrayInputStream(in, from, length)), out, size);
  }

  /**
   * Blocks that each give their whole size, then pieces after their lengths. -1 if they are not.
   */
  private static int hadoopBlocks(
      Decompressor codec, byte[] in, int from, int length, byte[] out, int size) {
    ByteBuffer frames = ByteBuffer.wrap(in, from, length);
    int produced = 0;
    int blockEnd = 0;
    while (frames.remaining() >= 4) {
      int stated = frames.getInt();
      if (stated < 0 || stated > (produced == blockEnd ? size - produced : frames.remaining())) {
        return -1;
      } else if (produced == blockEnd) {
        blockEnd += stated;
      } else {
        try {
          produced +=
              codec.decompress(in, frames.position(), stated, out, produced, blockEnd - produced);
        } catch (MalformedInputException e) {
          return -1;
        }
        frames.position(frames.position() + stated);
      }
    }
    return produced;
  }
}
