package dev.sluice.hive.format.parquet.write;

import com.github.luben.zstd.Zstd;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.spi.SluiceException;
import io.airlift.compress.lz4.Lz4Compressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Compresses pages without Hadoop's codecs, which need a configuration and a shared pool. */
record PageCompressor(CompressionCodecName codec) implements BytesInputCompressor {
  /** The compressor that a table's {@code parquet.compression} names. */
  static PageCompressor of(FileFormat format) {
    String name = format.properties().getOrDefault("parquet.compression", "SNAPPY");
    return new PageCompressor(
        switch (name.strip().toUpperCase(Locale.ROOT)) {
          case "SNAPPY" -> CompressionCodecName.SNAPPY;
          case "ZSTD" -> CompressionCodecName.ZSTD;
          case "GZIP" -> CompressionCodecName.GZIP;
          case "LZ4_RAW" -> CompressionCodecName.LZ4_RAW;
          case "NONE", "UNCOMPRESSED" -> CompressionCodecName.UNCOMPRESSED;
          default ->
              throw SluiceException.userError(
                  "Cannot write Parquet with parquet.compression="
                      + name
                      + ". Use SNAPPY, ZSTD, GZIP, LZ4_RAW or UNCOMPRESSED.");
        });
  }

  @Override
  public BytesInput compress(BytesInput page) throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream(Math.toIntExact(page.size()));
    page.writeAllTo(plain);
    byte[] bytes = plain.toByteArray();
    return switch (codec) {
      case SNAPPY -> BytesInput.from(Snappy.compress(bytes));
      case ZSTD -> BytesInput.from(Zstd.compress(bytes));
      case GZIP -> gzip(bytes);
      case LZ4_RAW -> lz4(bytes);
      default -> BytesInput.from(bytes);
    };
  }

  @Override
  public CompressionCodecName getCodecName() {
    return codec;
  }

  @Override
  public void release() {}

  private static BytesInput gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(compressed, 8192)) {
      out.write(bytes);
    }
    return BytesInput.from(compressed.toByteArray());
  }

  private static BytesInput lz4(byte[] bytes) {
    Lz4Compressor lz4 = new Lz4Compressor();
    byte[] out = new byte[lz4.maxCompressedLength(bytes.length)];
    return BytesInput.from(out, 0, lz4.compress(bytes, 0, bytes.length, out, 0, out.length));
  }
}
