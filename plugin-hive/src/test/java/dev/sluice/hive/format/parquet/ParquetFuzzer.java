package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.Damage;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.RandomRows;
import dev.sluice.hive.format.Reading;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * Jazzer's target: any bytes give sound vectors or an error that names the file, in bounded memory.
 * {@link #main} writes the seeds into a folder.
 */
public final class ParquetFuzzer {
  private static final String COLUMNS =
      ParquetEncodingTest.COLUMNS + ", wide DECIMAL(38,6), at TIMESTAMP, " + RandomRows.NESTED;
  private static final List<Column> DECLARED = Reading.columns(COLUMNS);

  /** Runs of levels can state billions of rows in a few bytes, and be right. */
  private static final int MOST_BATCHES = 4;

  private ParquetFuzzer() {}

  public static void main(String[] args) throws IOException {
    List<byte[]> seeds = seeds();
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(Files.createDirectories(Path.of(args[0])).resolve("seed" + i), seeds.get(i));
    }
  }

  static List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (WriterVersion version : WriterVersion.values()) {
      for (String encoding : List.of("plain", "dictionary", "split")) {
        seeds.add(
            ParquetEncodingTest.sample(
                40, version, encoding, CompressionCodecName.UNCOMPRESSED, new ArrayList<>()));
      }
    }
    seeds.add(
        ParquetEncodingTest.sample(
            40,
            WriterVersion.PARQUET_1_0,
            "plain",
            CompressionCodecName.SNAPPY,
            new ArrayList<>()));
    seeds.add(
        new RandomRows("wide DECIMAL(38,6), at TIMESTAMP, " + RandomRows.NESTED, 20, 1)
            .write(
                Reading.format(
                    FileFormat.Kind.PARQUET,
                    "parquet.compression",
                    "none",
                    "parquet.page.write-checksum.enabled",
                    "false")));
    return seeds;
  }

  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    Damage.read(ParquetFiles.FORMAT, DECLARED, bytes, MOST_BATCHES);
  }
}
