package dev.sluice.sql.hive;

import static dev.sluice.sql.testing.SqlFixture.literal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.testing.SqlFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive's statements as users type them. */
class HiveStatementsTest {
  @TempDir private static Path directory;
  private static SqlFixture sql;

  @BeforeAll
  static void open() {
    sql = SqlFixture.in(directory);
    sql.execute("CREATE SCHEMA hive.s", "USE hive.s");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @Test
  void examplesOfTheManualRun() throws IOException {
    Path drop = Files.createDirectories(directory.resolve("visits/day=2024-01-31"));
    Files.writeString(drop.resolve("a.csv"), "page,seconds\n/home,12\n/cart,30\n");
    Matcher examples =
        Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(SqlFixture.root().resolve("docs/hive.md")));
    while (examples.find()) {
      String script = examples.group(1).replace("/data/visits", drop.getParent().toString());
      sql.execute(script.strip().split(";\\s*(\n|$)"));
    }
    assertThat(sql.rows("SELECT page, seconds FROM hive.web.long_visits"))
        .containsExactlyInAnyOrder("/cart|30", "/help|45");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "STORED AS PARQUET",
        "STORED AS ORC TBLPROPERTIES ('orc.compress' = 'ZLIB')",
        "ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' STORED AS TEXTFILE",
        "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe' STORED AS TEXTFILE"
      })
  void shownDefinitionMakesTheSameTable(String clauses) {
    sql.execute("CREATE TABLE t (id INT, tags ARRAY<STRING>) PARTITIONED BY (day DATE) " + clauses);
    String shown = sql.text("SHOW CREATE TABLE t");
    sql.execute("DROP TABLE t", shown, "INSERT INTO t VALUES (1, ARRAY['a'], '2024-01-31')");
    assertThat(sql.text("SHOW CREATE TABLE t")).isEqualTo(shown);
    assertThat(sql.rows("SELECT * FROM t")).containsExactly("1|[\"a\"]|2024-01-31");
    assertThat(sql.rows("SHOW PARTITIONS t")).containsExactly("day=2024-01-31");
    sql.execute("DROP TABLE t");
  }

  @Test
  void writeThatFailsLateLeavesNothing() throws IOException {
    String failing = "SELECT 1 / (number - 99999) AS n FROM numbers(\"number\"=\"100000\")";
    sql.execute("CREATE TABLE kept (n BIGINT)", "INSERT INTO kept VALUES (1)");
    assertThat(sql.error("INSERT INTO kept " + failing)).hasMessageContaining("zero");
    assertThat(sql.error("CREATE TABLE never AS " + failing)).hasMessageContaining("zero");
    assertThat(sql.rows("SELECT * FROM kept")).containsExactly("1");
    assertThat(sql.rows("SHOW TABLES")).doesNotContain("never");
    assertThat(directory.resolve("warehouse/s.db/never")).doesNotExist();
    assertThat(directory.resolve("warehouse/s.db/kept").toFile().list()).hasSize(1);
  }

  @Test
  void tableMayBeFilledFromItself() {
    sql.execute(
        "CREATE TABLE twice PARTITIONED BY (p) AS"
            + " SELECT number % 5 AS p, number AS n FROM numbers(\"number\"=\"1000\")");
    assertThat(sql.update("INSERT INTO twice SELECT * FROM twice")).isEqualTo(1000);
    assertThat(sql.value("SELECT count(*), sum(n), sum(p) FROM twice"))
        .isEqualTo("2000|999000|4000");
  }

  @Test
  void duckdbReadsWhatWasWrittenPartitionsAndAll() {
    Path out = directory.resolve("out");
    sql.execute(
        "CREATE EXTERNAL TABLE exported (id INT) PARTITIONED BY (region STRING)"
            + (" STORED AS PARQUET LOCATION " + literal(out)),
        "INSERT INTO exported VALUES (1, 'a/b'), (2, 'it''s'), (3, 'east')");
    String files = "read_parquet(" + literal(out.resolve("*/*.parquet")) + ")";
    sql.assertSame("SELECT id, region FROM exported", "SELECT id, region FROM " + files);
    sql.execute("DROP TABLE exported");
    sql.assertSame("SELECT 3", "SELECT count(*) FROM " + files);
  }
}
