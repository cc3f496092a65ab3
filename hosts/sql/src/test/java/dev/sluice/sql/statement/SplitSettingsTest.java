package dev.sluice.sql.statement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.testing.SqlFixture;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** However splits are batched, queued and dealt out, the answers are DuckDB's. */
class SplitSettingsTest {
  private static final List<String> QUERIES =
      List.of(
          "SELECT count(*), sum(id), sum(amount) FROM facts",
          "SELECT count(DISTINCT id), min(id), max(id) FROM facts",
          "SELECT DISTINCT id FROM facts",
          "SELECT part, count(*), sum(id) FROM facts WHERE part IN (3, 17, 99) GROUP BY part",
          "SELECT count(*), sum(id) FROM facts WHERE part > 1000",
          "SELECT count(*), sum(id) FROM nothing",
          "SELECT * FROM nothing LIMIT 5",
          "SELECT id FROM no_partitions",
          "SELECT k.label, count(*), sum(f.id) FROM facts f JOIN kinds k ON f.kind = k.kind GROUP BY k.label",
          "SELECT count(*), sum(b.id) FROM facts a JOIN facts b ON a.id = b.id + 1",
          "SELECT f.id FROM facts f LEFT JOIN nothing n ON f.id = n.id WHERE f.part = 5",
          "SELECT id FROM facts WHERE part = 1 UNION ALL SELECT id FROM facts WHERE part < 3",
          "SELECT kind FROM facts UNION SELECT kind FROM kinds",
          "SELECT id, amount FROM facts ORDER BY id DESC LIMIT 7",
          "SELECT count(*), count(DISTINCT id) FROM (SELECT id FROM facts LIMIT 10) t",
          "SELECT count(*), count(DISTINCT id) FROM (SELECT id FROM facts LIMIT 2500) t",
          "SELECT count(*) FROM (SELECT id FROM facts WHERE kind = 2 LIMIT 100000) t");

  @TempDir static Path directory;
  static SqlFixture shared;

  @BeforeAll
  static void load() {
    shared = SqlFixture.in(directory);
    shared.execute("CREATE SCHEMA hive.s", "USE hive.s");
    shared.execute(
        "CREATE TABLE facts (id BIGINT, kind INT, amount DECIMAL(9,2)) PARTITIONED BY (part INT)");
    shared.duck("CREATE TABLE facts (id BIGINT, kind INT, amount DECIMAL(9,2), part INT)");
    for (int file = 0; file < 3; file++) {
      String insert =
          "INSERT INTO facts SELECT number * 3 + "
              + file
              + ", nullif(number % 7, 0), number * 0.25, number % 50 FROM ";
      shared.execute(insert + "numbers(\"number\" = \"1000\")");
      shared.duck(insert + "range(1000) t(number)");
    }
    shared.execute("CREATE TABLE no_partitions (id BIGINT) PARTITIONED BY (part INT)");
    shared.duck("CREATE TABLE no_partitions (id BIGINT, part INT)");
    shared.both(
        "CREATE TABLE nothing (id BIGINT)",
        "CREATE TABLE kinds (kind INT, label STRING)",
        "INSERT INTO kinds VALUES (1, 'one'), (2, 'two'), (2, 'again'), (9, 'nine'), (NULL, 'none')");
  }

  @AfterAll
  static void close() {
    shared.close();
  }

  static Stream<Arguments> configurations() {
    return Stream.of(
            "backends=1", "backends=3", "backends=1&split_workers=1", "backends=3&split_workers=1")
        .flatMap(
            url ->
                Stream.of(
                        "enable_streaming_splits = false, file_split_size = 400",
                        "split_batch_size = 3, split_queue_capacity = 1",
                        "split_batch_size = 7, split_queue_capacity = 2, file_split_size = 400",
                        "split_batch_size = 128, split_queue_capacity = 32")
                    .map(settings -> Arguments.of(url, settings)));
  }

  @ParameterizedTest
  @MethodSource("configurations")
  void answersDoNotChange(String url, String settings) {
    try (SqlFixture sql = shared.session(url)) {
      sql.execute("USE hive.s");
      for (String query : QUERIES.subList(0, 4)) {
        sql.assertSame(
            query.replaceFirst("SELECT", "SELECT /*+ SET_VAR(" + settings + ") */"), query);
      }
      sql.execute("SET " + settings);
      QUERIES.forEach(sql::assertSame);
      sql.execute("CREATE TABLE copied AS SELECT * FROM facts WHERE part <> 4");
      sql.assertSame("SELECT * FROM copied", "SELECT * FROM facts WHERE part <> 4");
      sql.execute("DROP TABLE copied");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "split_batch_size = 0, positive",
    "split_queue_capacity = -1, positive",
    "file_split_size = -1, 0 or more",
    "file_split_sise = 1, file_split_size"
  })
  void badSettingIsExplained(String setting, String explanation) {
    assertThat(shared.error("SET " + setting)).hasMessageContaining(explanation);
  }

  @Test
  void settingsAndHintsReachTheScan() {
    try (SqlFixture sql = shared.session("backends=3")) {
      sql.execute("USE hive.s", "SET split_batch_size = 3, split_queue_capacity = 1");
      assertThat(sql.text("EXPLAIN SELECT id FROM facts"))
          .contains("streaming, batches of 3, 1 queued");
      assertThat(sql.text("EXPLAIN SELECT /*+ SET_VAR(split_batch_size=7) */ id FROM facts"))
          .contains("batches of 7, 1 queued");
      assertThat(sql.counter("SELECT sum(id) FROM facts", "PeakQueuedSplits"))
          .isBetween(1L, 3L * 3);
      String limited = "SELECT /*+ SET_VAR(enable_streaming_splits=%s) */ id FROM facts LIMIT 1";
      assertThat(sql.counter(limited.replace("%s", "false"), "FilesListed")).isEqualTo(150);
      assertThat(sql.counter(limited.replace("%s", "true"), "FilesListed")).isLessThan(75);
    }
  }
}
