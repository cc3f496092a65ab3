package dev.sluice.hive.format.text;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.sluice.hive.format.read.FileRead;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import io.airlift.compress.lzo.LzopHadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** The compression of a text file, which Hadoop tells by the ending of its name. */
enum TextCodec {
  NONE,
  GZIP,
  DEFLATE,
  BZIP2,
  ZSTD,
  SNAPPY,
  LZ4,
  LZO,
  LZOP;

  static TextCodec of(String fileName) {
    return switch (fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "gz" -> GZIP;
      case "deflate" -> DEFLATE;
      case "bz2" -> BZIP2;
      case "zst", "zstd" -> ZSTD;
      case "snappy" -> SNAPPY;
      case "lz4" -> LZ4;
      case "lzo_deflate" -> LZO;
      case "lzo" -> LZOP;
      default -> NONE;
    };
  }

  /** The text from a byte range's start, which only a codec that can be split has above 0. */
  TextSource open(FileRead file, long start, long end) throws IOException {
    if (this == BZIP2) {
      return new Bzip2Blocks(file, start, end);
    } else if (this == NONE) {
      // The byte before shows whether a line starts right at the range's start.
      long from = Math.max(0, start - 1);
      return TextSource.of(new FileStream(file, from, end), end - 1 - from);
    }
    InputStream in = new FileStream(file, 0, file.length());
    return TextSource.of(
        switch (this) {
          case GZIP -> new GZIPInputStream(in, 64 << 10);
          case DEFLATE -> new InflaterInputStream(in);
          case ZSTD -> new ZstdInputStreamNoFinalizer(in);
          case SNAPPY -> new SnappyHadoopStreams().createInputStream(in);
          case LZ4 -> new Lz4HadoopStreams().createInputStream(in);
          case LZO -> new LzoHadoopStreams().createInputStream(in);
          default -> new LzopHadoopStreams().createInputStream(in);
        },
        Long.MAX_VALUE);
  }
}
