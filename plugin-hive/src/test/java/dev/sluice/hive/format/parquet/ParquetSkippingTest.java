package dev.sluice.hive.format.parquet;

import static dev.sluice.hive.format.parquet.ParquetFiles.firstChunk;
import static dev.sluice.hive.format.parquet.ParquetFiles.table;
import static dev.sluice.hive.format.read.FormatCounters.ROWS_PAGE_INDEX_FILTERED;
import static dev.sluice.hive.format.read.FormatCounters.ROW_GROUPS_SKIPPED;
import static dev.sluice.spi.predicate.Comparison.Operator.EQUAL;
import static dev.sluice.spi.predicate.Comparison.Operator.GREATER;
import static dev.sluice.spi.predicate.Comparison.Operator.LESS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.MemoryFile;
import dev.sluice.hive.format.RandomPredicates;
import dev.sluice.hive.format.RandomRows;
import dev.sluice.hive.format.Reading;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scanner;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What is skipped, what must not be, and how much is read. */
class ParquetSkippingTest {
  private static final String COLUMNS = "id BIGINT, code STRING, n INT, list ARRAY<INT>";
  private static byte[] file;

  /** Four row groups of 10,000 rows, in pages of 500. Only even codes exist. */
  @BeforeAll
  static void write() throws IOException {
    file =
        ParquetFiles.write(
            "required int64 id; required binary code (STRING); optional int32 n; repeated int32 list;",
            40_000,
            (group, row) -> {
              group
                  .append("id", (long) row)
                  .append("code", "code" + 2 * (row * 7919 % 40_000))
                  .append("list", row)
                  .append("list", -row);
              if (row % 5000 > 700) {
                group.add("n", row / 1000 % 7);
              }
            },
            builder ->
                builder
                    .withRowGroupRowCountLimit(10_000)
                    .withPageRowCountLimit(500)
                    .withBloomFilterEnabled("code", true)
                    .withBloomFilterNDV("code", 10_000)
                    .withBloomFilterFPP("code", 0.0001));
  }

  @Test
  void rowGroupsAndPagesOutsideARangeAreSkipped() throws IOException {
    Reading reading = table(COLUMNS).where("id", EQUAL, 25_800L);
    assertThat(reading.lines(file)).containsExactly("[25800, code60400, 4, [25800, -25800]]");
    assertThat(reading.context.counter(ROW_GROUPS_SKIPPED)).isEqualTo(3);
    assertThat(reading.context.counter(ROWS_PAGE_INDEX_FILTERED)).isEqualTo(9500);
  }

  @Test
  void bloomFiltersSkipGroupsWithoutTheValue() throws IOException {
    Reading reading = table(COLUMNS);
    assertThat(
            reading
                .where(new In(reading.column("code"), List.of("code60400", "code33333")))
                .rows(file))
        .hasSize(1);
    assertThat(reading.context.counter(ROW_GROUPS_SKIPPED)).isEqualTo(3);
  }

  @Test
  void runtimeFiltersSkipToo() throws IOException {
    Reading reading = table(COLUMNS);
    reading.context.runtimeFilters.add(new Comparison(reading.column("id"), LESS, 500L));
    assertThat(reading.rows(file)).hasSize(500);
  }

  @Test
  void aConjunctIsGuaranteedWhereStatisticsProveIt() throws IOException {
    Reading reading = table(COLUMNS);
    Predicate conjunct = new Comparison(reading.column("id"), GREATER, 9_000L);
    try (Scanner scanner = reading.where(conjunct).open(new MemoryFile("f", file, false))) {
      assertThat(scanner.next().orElseThrow().rowCount()).isEqualTo(1000);
      assertThat(scanner.guarantees(conjunct)).isFalse();
      assertThat(scanner.next()).isPresent();
      assertThat(scanner.guarantees(conjunct)).isTrue();
    }
  }

  @Test
  void skippingNeverChangesAnAnswer() throws IOException {
    RandomPredicates.check(() -> table(COLUMNS), file, 25);
    String columns = RandomRows.SCALARS;
    RandomPredicates.check(
        () -> table(columns),
        new RandomRows(columns, 3500, 5)
            .write(
                Reading.format(
                    FileFormat.Kind.PARQUET,
                    "parquet.block.size",
                    "1",
                    "parquet.bloom.filter.columns",
                    "t,i,l,small,name,bin,day,at")),
        60);
  }

  @Test
  void nanMayLurkAboveAnyMaximum() throws IOException {
    byte[] doubles =
        ParquetFiles.write(
            "required double v;", 2, (group, row) -> group.add("v", row == 0 ? 1 : Double.NaN));
    for (double bound : new double[] {1, Double.NaN}) {
      byte[] bits = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putDouble(bound).array();
      byte[] stated =
          ParquetFiles.edit(
              doubles,
              footer ->
                  firstChunk(footer)
                      .setStatistics(
                          new org.apache.parquet.format.Statistics()
                              .setMin_value(bits)
                              .setMax_value(bits)
                              .setNull_count(0)));
      assertThat(table("v DOUBLE").where("v", GREATER, 5.0).lines(stated)).containsExactly("[NaN]");
      assertThat(table("v DOUBLE").where("v", LESS, 5.0).lines(stated)).containsExactly("[1.0]");
    }
  }

  @Test
  void oldBoundsOfStringsAndUnsignedNumbersAreIgnored() throws IOException {
    List<String> words = List.of("apple", "mango", "élan");
    byte[] strings =
        ParquetFiles.edit(
            ParquetFiles.write(
                "required binary v (STRING);", 3, (group, row) -> group.add("v", words.get(row))),
            footer ->
                firstChunk(footer)
                    .setStatistics(
                        new org.apache.parquet.format.Statistics()
                            .setMin("élan".getBytes(UTF_8))
                            .setMax("mango".getBytes(UTF_8))));
    assertThat(table("v STRING").where("v", EQUAL, "apple").rows(strings)).hasSize(1);
    byte[] unsigned =
        ParquetFiles.edit(
            ParquetFiles.write(
                "required int32 v (INTEGER(32,false));",
                3,
                (group, row) -> group.add("v", row - 2)),
            footer ->
                firstChunk(footer)
                    .setStatistics(
                        new org.apache.parquet.format.Statistics()
                            .setMin(ParquetFiles.ints(-2))
                            .setMax(ParquetFiles.ints(0))));
    assertThat(table("v BIGINT").where("v", EQUAL, 4_294_967_295L).rows(unsigned)).hasSize(1);
  }

  @Test
  void boundsOfNumbersDoNotBoundTheirText() throws IOException {
    byte[] numbers =
        ParquetFiles.write(
            "required int32 v;", 3, (group, row) -> group.add("v", new int[] {1, 9, 10}[row]));
    assertThat(table("v STRING").where("v", EQUAL, "9").rows(numbers)).hasSize(1);
  }

  @Test
  void aColumnThatIsNotLoadedIsNotRead() throws IOException {
    MemoryFile local = new MemoryFile("f", file, false);
    Reading reading = table(COLUMNS);
    long rows = 0;
    try (Scanner scanner = reading.open(local)) {
      for (Optional<Batch> batch = scanner.next(); batch.isPresent(); batch = scanner.next()) {
        rows += batch.get().rowCount();
      }
    }
    assertThat(rows).isEqualTo(40_000);
    assertThat(local.reads).isEqualTo(1);
    assertThat(reading.context.counter(Counters.SCAN_BYTES)).isEqualTo(16 << 10);
  }

  @Test
  void remoteChunksComeInOneRequestAfterTheFooter() throws IOException {
    assertThat(file.length).isGreaterThan(1 << 20);
    MemoryFile remote = new MemoryFile("f", file, true);
    Reading reading = table(COLUMNS);
    assertThat(reading.rows(remote)).isEqualTo(table(COLUMNS).rows(file));
    assertThat(remote.reads).isEqualTo(2);
    assertThat(reading.context.peakMemory).isGreaterThan(file.length / 2);
  }
}
