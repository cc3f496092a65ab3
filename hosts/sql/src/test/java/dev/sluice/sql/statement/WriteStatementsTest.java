package dev.sluice.sql.statement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.testing.SqlFixture;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WriteStatementsTest {
  @TempDir static Path directory;
  static SqlFixture sql;

  @BeforeAll
  static void open() {
    sql = SqlFixture.in(directory);
    sql.execute("CREATE SCHEMA hive.s", "CREATE SCHEMA olap.s", "USE olap.s");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @Test
  void insertUpdateAndDeleteAgreeWithDuckDb() {
    String columns = "CREATE TABLE stock (id INT, name STRING, value DECIMAL(8,2), day DATE)";
    sql.execute(columns + " UNIQUE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 4");
    sql.duck(columns);
    for (String change :
        List.of(
            "INSERT INTO stock VALUES (1, 'it''s', 1.5, '2024-01-31'), (2, 'a\\b', NULL, NULL)",
            "INSERT INTO stock (value, ID) VALUES (7, 3), (-0.25, 4)",
            "INSERT INTO stock SELECT id + 10, name, value * 2, day FROM stock",
            "UPDATE stock SET value = value + id, name = coalesce(name, 'x') || ',' WHERE id % 2 = 1",
            "UPDATE stock s SET day = DATE '2020-02-29' WHERE s.value > (SELECT avg(value) FROM stock)",
            "UPDATE stock SET name = NULL WHERE false",
            "DELETE FROM stock WHERE value IS NULL OR id IN (SELECT max(id) FROM stock) -- done",
            "UPDATE stock SET value = 0",
            "DELETE FROM stock")) {
      sql.both(change);
      sql.assertSame("SELECT * FROM stock");
    }
  }

  @Test
  void commentIsStoredOrItsLossIsReported() throws SQLException {
    try (Statement statement = sql.connection().createStatement()) {
      statement.execute("CREATE TABLE hive.s.noted (a INT) COMMENT 'all sales' STORED AS PARQUET");
      assertThat((Object) statement.getWarnings()).isNull();
      assertThat(sql.text("SHOW CREATE TABLE hive.s.noted")).contains("'comment' = 'all sales'");
      for (String rest : List.of("of_column (a INT COMMENT 'x')", "of_table (a INT) COMMENT 'x'")) {
        statement.execute("CREATE TABLE " + rest);
        assertThat(statement.getWarnings().getMessage()).contains("COMMENT was not stored");
      }
    }
  }

  @Test
  void countsTheRowsThatItWrote() {
    assertThat(
            sql.update(
                "CREATE TABLE n UNIQUE KEY (number) AS SELECT * FROM numbers(\"number\"=\"9000\")"))
        .isEqualTo(9000);
    assertThat(sql.update("CREATE TABLE IF NOT EXISTS n AS SELECT 1 AS a")).isZero();
    assertThat(sql.update("DELETE FROM n WHERE number >= 10")).isEqualTo(8990);
    assertThat(sql.update("INSERT INTO n SELECT * FROM n WHERE number < 0")).isZero();
    assertThat(sql.text("EXPLAIN DELETE FROM n WHERE number = 1"))
        .startsWith("Delete from olap.s.n");
    assertThat(sql.counter("DELETE FROM n WHERE number < 3", "RowsWritten")).isEqualTo(3);
    assertThat(sql.number("SELECT count(*) FROM n")).isEqualTo(7);
  }

  @Test
  void concurrentUpdatesLoseNothing() {
    sql.execute(
        "CREATE TABLE tally (id INT, n BIGINT) UNIQUE KEY (id)", "INSERT INTO tally VALUES (1, 0)");
    ExecutorService threads = Executors.newFixedThreadPool(8);
    Runnable client =
        () -> {
          try (SqlFixture own = sql.session()) {
            for (int i = 0; i < 10; i++) {
              assertThat(own.update("UPDATE olap.s.tally SET n = n + 1 WHERE id = 1")).isOne();
            }
          }
        };
    IntStream.range(0, 8)
        .mapToObj(i -> CompletableFuture.runAsync(client, threads))
        .toList()
        .forEach(CompletableFuture::join);
    threads.shutdown();
    assertThat(sql.value("SELECT * FROM tally")).isEqualTo("1|80");
  }

  @Test
  void partitionColumnsTakeTheirValuesAndTypes() {
    sql.execute(
        "CREATE TABLE hive.s.visits PARTITIONED BY (day DATE) AS SELECT '2024-01-01' AS day, 1 AS id",
        "INSERT INTO TABLE hive.s.visits PARTITION (day = '2024-01-02') VALUES (2)");
    assertThat(sql.rows("SELECT id, day + INTERVAL '1' DAY FROM hive.s.visits"))
        .containsExactlyInAnyOrder("1|2024-01-02", "2|2024-01-03");
    assertThat(sql.rows("SHOW PARTITIONS hive.s.visits"))
        .containsExactly("day=2024-01-01", "day=2024-01-02");
    sql.execute(
        "ALTER TABLE hive.s.visits ADD IF NOT EXISTS PARTITION (day = '2024-01-02') PARTITION (day = '2024-01-03')",
        "ALTER TABLE hive.s.visits DROP PARTITION 'day=2024-01-01'",
        "MSCK REPAIR TABLE hive.s.visits");
    assertThat(sql.rows("SHOW PARTITIONS hive.s.visits"))
        .containsExactly("day=2024-01-02", "day=2024-01-03");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hive", "olap"})
  void failedWriteLeavesNothing(String catalog) {
    String table = catalog + ".s.partial";
    String failing = " SELECT 1 / (number - 50000) AS a FROM numbers(\"number\" = \"60000\")";
    assertThat(sql.error("CREATE TABLE " + table + " AS" + failing)).hasMessageContaining("zero");
    assertThat(sql.rows("SHOW TABLES FROM " + catalog + ".s")).doesNotContain("partial");
    sql.execute("CREATE TABLE " + table + " (a BIGINT)");
    assertThat(sql.error("INSERT INTO " + table + failing)).hasMessageContaining("zero");
    assertThat(sql.number("SELECT count(*) FROM " + table)).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INSERT INTO guarded (nope) VALUES (1)             | no column nope
          INSERT INTO guarded (a, A) VALUES (1, 1)          | twice
          INSERT INTO guarded VALUES (1)                    | 2
          INSERT INTO guarded (b) VALUES ('x')              | NOT NULL
          INSERT INTO guarded VALUES (1, 'long')            | too long
          UPDATE guarded SET nope = 1                       | no column nope
          DELETE FROM guarded WHERE nope = 1                | nope
          DELETE FROM guarded WHERE true LIMIT 1            | Syntax error
          CREATE TABLE twice AS SELECT 1 AS a, 2 AS A       | two columns named a
          CREATE TABLE keyless (a INT) UNIQUE KEY (b)       | no column b
          ALTER TABLE guarded ADD INDEX i (c) USING BITMAP  | no column c
          """)
  void mistakeIsNamedAndChangesNothing(String statement, String advice) {
    sql.execute(
        "CREATE TABLE IF NOT EXISTS guarded (a INT NOT NULL, b VARCHAR(3)) UNIQUE KEY (a)",
        "INSERT INTO guarded VALUES (1, 'one')");
    assertThat(sql.error(statement)).hasMessageContaining(advice);
    assertThat(sql.rows("SELECT * FROM guarded")).containsExactly("1|one");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        CREATE TABLE olap.s.shown (k VARCHAR(80) NOT NULL, day DATE, `Odd ``name` DECIMAL(38,4), index STRING,
          INDEX i1 (day) USING BITMAP, INDEX i2 (index) USING INVERTED PROPERTIES ("parser" = "english"))
        UNIQUE KEY (k, day) PARTITION BY RANGE (day) (PARTITION p1 VALUES LESS THAN ('2025-01-01'),
          PARTITION p2 VALUES LESS THAN MAXVALUE) DISTRIBUTED BY HASH (k) BUCKETS 3
        PROPERTIES ("disable_auto_compaction" = "true")""",
        """
        CREATE EXTERNAL TABLE hive.s.shown (a MAP<STRING, ARRAY<STRUCT<x: INT>>>, b TIMESTAMP)
        PARTITIONED BY (p STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' ESCAPED BY '\\\\'
        STORED AS TEXTFILE LOCATION 'it''s here' TBLPROPERTIES ('skip.header.line.count' = '1')"""
      })
  void shownDefinitionCreatesTheSameTable(String create) {
    String table = create.contains("hive.") ? "hive.s.shown" : "olap.s.shown";
    sql.execute(create);
    String shown = sql.text("SHOW CREATE TABLE " + table);
    assertThat(shown)
        .contains(
            table.startsWith("hive")
                ? List.of(
                    "EXTERNAL", "'field.delim' = '\\t'", "PARTITIONED BY (p STRING)", "it''s here")
                : List.of("`Odd ``name` DECIMAL(38,4)", "\"english\"", "MAXVALUE", "BUCKETS 3"));
    sql.execute("DROP TABLE " + table, shown);
    assertThat(sql.text("SHOW CREATE TABLE " + table)).isEqualTo(shown);
  }

  @Test
  void errorInAnUpdatePointsIntoItsOwnText() {
    sql.execute("CREATE TABLE pointed (a INT, b INT) UNIQUE KEY (a)");
    assertThat(sql.error("UPDATE pointed SET b = 1\nWHERE a = 2 AND nope"))
        .hasMessageContaining(
            "line 2, column 17:\n  WHERE a = 2 AND nope\n" + " ".repeat(18) + "^\n");
    assertThat(sql.error("UPDATE pointed SET b = a +"))
        .hasMessageContaining("column 27:\n  UPDATE");
  }

  @Test
  void reloadKeepsDataAndSettings() {
    sql.execute(
        "CREATE TABLE kept AS SELECT 5 AS a", "SET max_scan_key_num = 77", "RELOAD PLUGIN olap");
    assertThat(sql.number("SELECT a FROM kept")).isEqualTo(5);
    assertThat(sql.value("SHOW VARIABLES LIKE 'max_scan%'")).contains("|77|");
    assertThat(sql.error("RELOAD PLUGIN no-such")).hasMessageContaining("no-such");
  }
}
