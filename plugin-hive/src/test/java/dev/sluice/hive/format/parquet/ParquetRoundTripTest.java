package dev.sluice.hive.format.parquet;

import static dev.sluice.hive.format.FileFormat.Kind.PARQUET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.FileSchemas;
import dev.sluice.hive.format.MemoryFile;
import dev.sluice.hive.format.RandomRows;
import dev.sluice.hive.format.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that Sluice writes, read by Sluice, and the same rows after DuckDB has rewritten them. */
class ParquetRoundTripTest {
  private static final String COLUMNS =
      RandomRows.SCALARS + ", instant TIMESTAMP WITH LOCAL TIME ZONE, " + RandomRows.NESTED;
  private static final RandomRows ROWS = new RandomRows(COLUMNS, 12_000, 1);
  private static final List<Object> EXPECTED = ROWS.expected();
  private static final FileFormat FORMAT = Reading.format(PARQUET, "parquet.block.size", "900000");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "ZSTD", "GZIP", "LZ4_RAW", "UNCOMPRESSED"})
  void everyTypeComesBackUnderEveryCodec(String codec) throws IOException {
    byte[] file = ROWS.write(Reading.format(PARQUET, "parquet.compression", codec));
    new Reading(FORMAT, COLUMNS).checkRandomSelections(file, EXPECTED, codec.length());
  }

  @Test
  void everyRowGroupBelongsToOneSplit() throws IOException {
    assertThat(new Reading(FORMAT, COLUMNS).inSplitsOf(9_000).rows(ROWS.write(FORMAT)))
        .isEqualTo(EXPECTED);
  }

  @ParameterizedTest
  @CsvSource({"V1, snappy", "V2, brotli", "V2, zstd"})
  void duckDbReadsWhatIsWrittenAndItsFilesReadBack(String version, String codec) throws Exception {
    Path ours = Files.write(folder.resolve("ours.parquet"), ROWS.write(FORMAT));
    Path theirs = folder.resolve("theirs.parquet");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute(
          "COPY (FROM '%s') TO '%s' (PARQUET_VERSION %s, COMPRESSION %s)"
              .formatted(ours, theirs, version, codec));
    }
    byte[] file = Files.readAllBytes(theirs);
    assertThat(new Reading(FORMAT, COLUMNS).rows(file)).isEqualTo(EXPECTED);
    new Reading(FORMAT, COLUMNS).checkRandomSelections(file, EXPECTED, 7);
  }

  @Test
  void aFileDescribesItsColumnsAndRows() throws IOException {
    MemoryFile file = new MemoryFile("f", ROWS.write(FORMAT), false);
    assertThat(FileSchemas.columns(FORMAT, file))
        .isEqualTo(Reading.columns(COLUMNS.replace("CHAR(5)", "STRING")));
    assertThat(FileSchemas.rowCount(FORMAT, file)).isEqualTo(12_000);
  }

  @Test
  void aFileOfNoRowsIsValid() throws IOException {
    assertThat(new Reading(FORMAT, COLUMNS).rows(new RandomRows(COLUMNS, 0, 1).write(FORMAT)))
        .isEmpty();
  }
}
