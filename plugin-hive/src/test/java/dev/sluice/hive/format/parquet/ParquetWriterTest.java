package dev.sluice.hive.format.parquet;

import static dev.sluice.hive.format.FileFormat.Kind.PARQUET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.FormatWriter;
import dev.sluice.hive.format.RandomRows;
import dev.sluice.hive.format.Reading;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.hadoop.ColumnIndexValidator;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pages, statistics and filters that the writer makes, as DuckDB and parquet-java see them. */
class ParquetWriterTest {
  private static final FileFormat FORMAT = Reading.format(PARQUET, "parquet.compression", "NONE");

  @TempDir Path folder;

  @Test
  void pageIndexAgreesWithTheValues() throws IOException {
    String columns = RandomRows.SCALARS + ", " + RandomRows.NESTED;
    Path file = save(new RandomRows(columns, 45_000, 2).write(FORMAT));
    assertThat(ColumnIndexValidator.checkContractViolations(new LocalInputFile(file))).isEmpty();
  }

  @Test
  void dictionaryIsKeptWhileItPaysAndIsSmall() throws Exception {
    List<List<Object>> rows =
        LongStream.range(0, 300_000)
            .mapToObj(
                i -> Arrays.<Object>asList(i, i % 1000 - 500, (i / 2) << 20, "s" + i / 2, null))
            .toList();
    String columns = "id BIGINT, few BIGINT, many BIGINT, texts STRING, absent INT";
    Path file = save(RandomRows.write(FORMAT, Reading.columns(columns), rows));

    assertThat(
            query(
                "SELECT (list_sort(string_split(encodings, ', ')), stats_min_value, stats_max_value, stats_null_count)"
                    + "::VARCHAR FROM parquet_metadata('%s')",
                file))
        .containsExactly(
            "([PLAIN, RLE], 0, 299999, 0)",
            "([PLAIN_DICTIONARY, RLE], -500, 499, 0)",
            "([PLAIN, PLAIN_DICTIONARY, RLE], 0, " + (149_999L << 20) + ", 0)",
            "([PLAIN, PLAIN_DICTIONARY, RLE], s0, s99999, 0)",
            "([PLAIN, RLE], NULL, NULL, 300000)");
    assertThat(
            query(
                "SELECT count(*) FROM read_parquet('%s', file_row_number = true) WHERE id = file_row_number"
                    + " AND few = id %% 1000 - 500 AND many = (id // 2) << 20 AND texts = 's' || (id // 2)",
                file))
        .containsExactly("300000");
  }

  @Test
  void runsOfAnyLengthComeBack() throws Exception {
    Random random = new Random(1);
    List<List<Object>> rows = new ArrayList<>();
    while (rows.size() < 50_000) {
      int value = random.nextInt(1 + rows.size() / 20);
      List<Object> row = Collections.singletonList(value % 5 == 1 ? null : (long) value);
      rows.addAll(Collections.nCopies(1 + random.nextInt(1 << random.nextInt(7)), row));
    }
    Path file = save(RandomRows.write(FORMAT, Reading.columns("v INT"), rows));
    assertThat(query("SELECT coalesce(v::VARCHAR, 'null') FROM '%s'", file))
        .isEqualTo(rows.stream().map(row -> String.valueOf(row.get(0))).toList());
  }

  @Test
  void dictionaryVectorsAreWrittenAsTheirValues() throws IOException {
    String declared = RandomRows.SCALARS + ", " + RandomRows.NESTED;
    List<Column> columns = Reading.columns(declared);
    Random random = new Random(1);
    List<LoadedBatch> batches = new ArrayList<>();
    for (int seed = 0; seed < 3; seed++) {
      LoadedBatch entries = new RandomRows(declared, 300, seed).batch();
      for (int size : new int[] {5, 2000, 5, 1500}) {
        int[] ids = random.ints(size, 0, entries.rowCount()).toArray();
        batches.add(
            new LoadedBatch(
                size,
                entries.columns().stream()
                    .<Vector>map(column -> new DictionaryVector(column, size, ids))
                    .toList()));
      }
    }
    FileFormat smallGroups = Reading.format(PARQUET, "parquet.block.size", "100000");
    assertThat(new Reading(FORMAT, declared).rows(write(smallGroups, columns, batches)))
        .isEqualTo(
            batches.stream()
                .flatMap(batch -> IntStream.range(0, batch.rowCount()).mapToObj(batch::row))
                .map(Reading::plain)
                .toList());
  }

  @Test
  void longValuesMakeShortPages() throws IOException {
    List<Column> columns = Reading.columns("s STRING");
    Vector text = ConstantVector.of(Type.STRING, "x".repeat(1 << 20), 40);
    byte[] file =
        write(Reading.format(PARQUET), columns, List.of(new LoadedBatch(40, List.of(text))));
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(save(file)))) {
      ColumnChunkMetaData chunk = reader.getRowGroups().get(0).getColumns().get(0);
      assertThat(reader.readOffsetIndex(chunk).getPageCount()).isEqualTo(40);
    }
  }

  @Test
  void bloomFiltersHoldEveryValueAndFewOthers() throws Exception {
    FileFormat format = Reading.format(PARQUET, "parquet.bloom.filter.columns", "i, L,d,s");
    // The strings start in a dictionary, and outgrow it.
    String prefix = "x".repeat(100);
    List<List<Object>> rows =
        LongStream.range(0, 30_000)
            .mapToObj(i -> List.<Object>of(2 * i, 2 * i, 2.0 * i, prefix + 2 * (i / 2)))
            .toList();
    Path file =
        save(
            RandomRows.write(format, Reading.columns("i INT, l BIGINT, d DOUBLE, s STRING"), rows));
    for (String column : List.of("i", "l", "d", "s")) {
      for (int value : new int[] {197, 198, 29_997, 29_998}) {
        String sought = column.equals("s") ? "'" + prefix + value + "'" : "" + value;
        assertThat(
                query(
                    "SELECT bloom_filter_excludes FROM parquet_bloom_probe('%s', '"
                        + column
                        + "', "
                        + sought
                        + ")",
                    file))
            .as("%s = %s", column, value)
            .containsExactly("" + (value % 2 == 1));
      }
    }
  }

  @Test
  void aNullKeyIsRefused() {
    List<List<Object>> rows = List.of(List.of(Collections.singletonMap(null, 1L)));
    assertThatThrownBy(() -> RandomRows.write(FORMAT, Reading.columns("m MAP<INT,INT>"), rows))
        .hasMessageContainingAll("column m", "NULL key");
  }

  private Path save(byte[] file) throws IOException {
    return Files.write(folder.resolve("f.parquet"), file);
  }

  private static byte[] write(FileFormat format, List<Column> columns, List<LoadedBatch> batches)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (FormatWriter writer = FormatWriter.open(format, columns, out, bytes -> {})) {
      for (LoadedBatch batch : batches) {
        writer.append(batch);
      }
      writer.finish();
    }
    return out.toByteArray();
  }

  private static List<String> query(String sql, Path file) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement();
        ResultSet rows = statement.executeQuery(sql.formatted(file))) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }
}
