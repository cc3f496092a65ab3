package dev.sluice.sql.hive;

import static dev.sluice.sql.testing.SqlFixture.literal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.testing.SqlFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A statement on Hive tables looks up, lists and queues no more than it needs. */
class ListingEffortTest {
  @TempDir private static Path directory;
  private static SqlFixture sql;

  @BeforeAll
  static void makeTables() {
    sql = SqlFixture.in(directory);
    String keys = "connector.name=hive\nhive.warehouse.dir=warehouse\nhive.table-cache-seconds=";
    sql.catalog("cached", keys + 3600);
    sql.catalog("uncached", keys + 0);
    String data = literal(directory.resolve("files"));
    sql.duck(
        "CREATE TABLE parts AS SELECT i AS id, 'n' || i AS name, (i % 40)::INT AS p FROM range(4000) t(i)",
        "CREATE TABLE flat AS SELECT id, name FROM parts",
        "COPY (SELECT *, id % 3 AS sub FROM parts) TO "
            + data
            + " (FORMAT parquet, PARTITION_BY (p, sub))");
    sql.execute(
        "CREATE SCHEMA hive.s",
        "USE hive.s",
        "CREATE EXTERNAL TABLE flat STORED AS PARQUET LOCATION " + data,
        "CREATE EXTERNAL TABLE parts PARTITIONED BY (p INT) STORED AS PARQUET LOCATION " + data,
        "MSCK REPAIR TABLE parts");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @Test
  void hintsApplyToTheirStatementAlone() {
    String hinted =
        "SELECT /*+ SET_VAR(split_batch_size=3, split_queue_capacity=1, file_split_size=100) */"
            + " count(*), sum(id) FROM parts";
    sql.assertSame(hinted);
    assertThat(sql.counter(hinted, "PeakQueuedSplits")).isBetween(1L, 3L);
    assertThat(sql.counter(hinted, "SplitsGenerated")).isGreaterThan(500);
    assertThat(sql.counter("SELECT sum(id) FROM parts", "SplitsGenerated")).isEqualTo(120);
  }

  @Test
  void warmExplainNeedsNoMetastoreAndRefreshDoes() throws IOException {
    String explain = "EXPLAIN SELECT name FROM cached.s.parts WHERE p = 3 AND id > 5";
    sql.execute(explain);
    Path hidden = Files.move(directory.resolve("warehouse"), directory.resolve("moved"));
    try {
      assertThat(sql.text(explain))
          .contains("streaming", "Partition filter: p = 3", "id > 5", "PARQUET");
      assertThat(sql.error("REFRESH TABLE cached.s.parts")).hasMessageContaining("parts");
    } finally {
      Files.move(hidden, directory.resolve("warehouse"));
    }
  }

  @Test
  void selfJoinLooksItsTableUpOnce() {
    String join = "SELECT count(*) FROM uncached.s.flat a JOIN uncached.s.flat b ON a.id = b.id";
    assertThat(sql.counter(join, "MetastoreCalls")).isOne();
  }

  @Test
  void joinListsOnlyThePartitionsThatItsOtherSideHas() {
    sql.both("CREATE TABLE wanted (p INT)", "INSERT INTO wanted VALUES (4), (9)");
    for (String from : List.of("parts a JOIN wanted b", "wanted b JOIN parts a")) {
      String query = "SELECT count(*), sum(id) FROM " + from + " ON a.p = b.p";
      sql.assertSame(query);
      sql.execute("SET runtime_filter_wait_time_ms = 60000");
      assertThat(sql.counter(query, "SplitsGenerated")).isEqualTo(2 * 3 + 1);
    }
  }

  @Test
  void sampleIsRepeatableAndPlannedAtOnce() {
    String query = "SELECT id FROM parts TABLESAMPLE (10 PERCENT) REPEATABLE 7";
    List<String> first = sql.rows(query);
    assertThat(first).hasSizeBetween(350, 480).doesNotHaveDuplicates();
    assertThat(sql.rows(query)).containsExactlyInAnyOrderElementsOf(first);
    assertThat(sql.number("SELECT count(*) FROM flat TABLESAMPLE (100 ROWS)"))
        .isBetween(100L, 133L);
    assertThat(sql.text("EXPLAIN " + query)).contains("synchronous");
  }

  @Test
  void limitOverAMillionSplitsGeneratesFew() throws IOException {
    Path many = Files.createDirectory(directory.resolve("many"));
    Path one = directory.resolve("one.parquet");
    sql.duck("COPY (SELECT * FROM flat LIMIT 100) TO " + literal(one));
    for (int i = 0; i < 10_000; i++) {
      Files.createLink(many.resolve(i + ".parquet"), one);
    }
    sql.execute("CREATE EXTERNAL TABLE many STORED AS PARQUET LOCATION " + literal(many));
    String hint = "/*+ SET_VAR(file_split_size=" + Files.size(one) / 100 + ") */";
    assertThat(sql.rows("SELECT " + hint + " * FROM many LIMIT 10")).hasSize(10);
    assertThat(sql.counter("SELECT " + hint + " * FROM many LIMIT 10", "SplitsGenerated"))
        .isLessThan(500);
    Map<String, Long> whole = sql.counters("SELECT " + hint + " id FROM many LIMIT 1000");
    assertThat(whole.get("SplitsGenerated")).as("a file has 100 splits").isGreaterThan(900);
  }
}
