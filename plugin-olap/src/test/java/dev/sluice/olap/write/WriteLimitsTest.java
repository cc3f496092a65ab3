package dev.sluice.olap.write;

import static dev.sluice.olap.TestCatalog.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.olap.Accounts;
import dev.sluice.olap.TestCatalog;
import dev.sluice.olap.scan.OlapCounters;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WriteLimitsTest {
  private static final List<Column> COLUMNS =
      List.of(
          new Column("day", Type.DATE, false),
          new Column("code", Type.varchar(3)),
          new Column("n", Type.TINYINT));
  private static final LocalDate DAY = LocalDate.of(2024, 5, 1);

  @TempDir Path directory;

  static Stream<Arguments> misfits() {
    return Stream.of(
        Arguments.of(row(DAY, "four", 1L), "'four' does not fit column code"),
        Arguments.of(row(DAY, "a", 128L), "128 does not fit column n"),
        Arguments.of(row(null, "a", 1L), "NULL does not fit column day"),
        Arguments.of(
            row(LocalDate.of(2025, 1, 1), "a", 1L),
            "'2025-01-01' does not fit column day: table s.t has no partition"));
  }

  @ParameterizedTest
  @MethodSource("misfits")
  void aValueThatDoesNotFitFailsTheWholeStatement(List<Object> misfit, String message)
      throws IOException {
    try (TestCatalog catalog = new TestCatalog(directory, "olap.write.buffer_size=1KB")) {
      catalog.create(
          TableDefinition.of(TestCatalog.TABLE, COLUMNS)
              .withPartitioning(
                  new Partitioning.ByRange(
                      "day", List.of(new Partitioning.Range("p", Optional.of("2025-01-01"))))));
      List<List<Object>> rows = new ArrayList<>(Collections.nCopies(2000, row(DAY, "中文字", 1L)));
      rows.add(misfit);

      assertThatThrownBy(() -> catalog.insert(rows)).hasMessageContaining(message);

      assertThat(catalog.rows()).isEmpty();
      assertThat(catalog.dataFiles()).isEmpty();
    }
  }

  @Test
  void aLoadLargerThanItsMemoryLimitStreamsToDiskAndTheLastRowWins() throws IOException {
    try (TestCatalog catalog = new TestCatalog(directory)) {
      catalog.create(Accounts.DEFINITION);
      try (TestCatalog.Statement statement = catalog.begin("exec_mem_limit=2MB")) {
        statement
            .insert(Accounts.concat(Accounts.rows(0, 60_000, 1), Accounts.rows(30_000, 90_000, 2)))
            .commit();
      }

      TestCatalog.Result all = catalog.scan(List.of(), "enable_parallel_scan=false");

      assertThat(all.count(OlapCounters.SEGMENTS)).isGreaterThan(4);
      assertThat(
              Accounts.byId(all.rows())
                  .equals(
                      Accounts.concat(
                          Accounts.rows(0, 30_000, 1), Accounts.rows(30_000, 90_000, 2))))
          .isTrue();
    }
  }

  @Test
  void manySmallFlushesAreMergedBeforeTheCommit() throws IOException {
    try (TestCatalog catalog = new TestCatalog(directory, "olap.write.buffer_size=1KB")) {
      catalog.create(Accounts.DEFINITION);
      catalog.insert(Accounts.concat(Accounts.rows(0, 3000, 1), Accounts.rows(2000, 4000, 2)));

      TestCatalog.Result all = catalog.scan(List.of());

      assertThat(Accounts.byId(all.rows()))
          .isEqualTo(Accounts.concat(Accounts.rows(0, 2000, 1), Accounts.rows(2000, 4000, 2)));
      assertThat(all.count(OlapCounters.SEGMENTS)).isEqualTo(4);
      assertThat(catalog.dataFiles()).hasSize(1);
    }
  }

  @Test
  void longRepeatedValuesCountAgainstTheBufferThoughADictionaryHoldsThem() throws IOException {
    try (TestCatalog catalog = new TestCatalog(directory, "olap.write.buffer_size=4MB")) {
      catalog.create(TableDefinition.of(TestCatalog.TABLE, List.of(Accounts.NOTE)));
      catalog.insert(Collections.nCopies(20_000, row("x".repeat(1000))));

      TestCatalog.Result all = catalog.scan(List.of(), "enable_parallel_scan=false");

      assertThat(all.rows()).hasSize(20_000);
      assertThat(all.count(OlapCounters.SEGMENTS)).isEqualTo(3);
    }
  }

  @Test
  void aMemoryLimitTooLowForAnyFlushIsNamed() throws IOException {
    try (TestCatalog catalog = new TestCatalog(directory)) {
      catalog.create(Accounts.DEFINITION);
      try (TestCatalog.Statement statement = catalog.begin("exec_mem_limit=64KB")) {
        assertThatThrownBy(() -> statement.insert(Accounts.rows(0, 9000, 1)))
            .hasMessageContainingAll("exec_mem_limit", "the rows being written to s.t");
      }
    }
  }
}
