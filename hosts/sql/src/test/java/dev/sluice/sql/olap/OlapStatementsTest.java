package dev.sluice.sql.olap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.testing.SqlFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** OLAP tables through SQL, beside DuckDB. */
class OlapStatementsTest {
  private static final List<String> HINTS =
      List.of(
          "enable_scan_key_bucket_prune=true",
          "enable_scan_key_bucket_prune=false",
          "enable_parallel_scan=false",
          "parallel_scan_strategy='segments'",
          "parallel_scan_min_rows_per_scanner=10",
          "max_scan_key_num=2");

  private static SqlFixture sql;

  @BeforeAll
  static void open(@TempDir Path directory) {
    sql = SqlFixture.in(directory);
    sql.execute("CREATE SCHEMA olap.s", "USE olap.s");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UNIQUE", "DUPLICATE"})
  void writesAndLookupsAgreeWithDuckDbUnderEverySetting(String model) {
    String table = "history_" + model;
    boolean unique = model.equals("UNIQUE");
    String columns = " (k INT NOT NULL, d DATE NOT NULL, s VARCHAR(9), v DECIMAL(10,2)";
    sql.execute(
        "CREATE TABLE "
            + table
            + columns
            + ") "
            + model
            + " KEY (k, d) PARTITION BY RANGE (d)"
            + " (PARTITION a VALUES LESS THAN ('2024-01-03'), PARTITION b VALUES LESS THAN ('2025-01-01')) DISTRIBUTED BY HASH (k) BUCKETS 8");
    sql.duck("CREATE TABLE " + table + columns + (unique ? ", PRIMARY KEY (k, d))" : ")"));
    Random random = new Random(1);
    for (int step = 0; step < 4; step++) {
      String values =
          random
              .ints(0, 400)
              .distinct()
              .limit(120)
              .mapToObj(
                  n ->
                      "("
                          + n / 4
                          + ", DATE '2024-01-0"
                          + (1 + n % 4)
                          + "', "
                          + (n % 9 == 0 ? "NULL" : "'s" + random.nextInt(5) + "'")
                          + ", "
                          + random.nextInt(100)
                          + ".25)")
              .collect(Collectors.joining(", ", " INTO " + table + " VALUES ", ""));
      sql.execute("INSERT" + values);
      sql.duck((unique ? "INSERT OR REPLACE" : "INSERT") + values);
      sql.both(
          "UPDATE "
              + table
              + " SET v = v + 1, s = 'new' WHERE k IN ("
              + keys(random)
              + ") OR s = 's"
              + step
              + "'",
          "DELETE FROM " + table + " WHERE k < " + (step * 5) + " AND s <> 'new'");
      if (step == 2) {
        sql.execute("ALTER TABLE " + table + " COMPACT");
      }
      for (String where :
          List.of(
              "k IN (" + keys(random) + ")",
              "k IN (" + keys(random) + ") AND d >= DATE '2024-01-02' AND v > 20",
              "k BETWEEN 10 AND 30 OR s IS NULL")) {
        String rest = " * FROM " + table + " WHERE " + where;
        HINTS.forEach(
            hint -> sql.assertSame("SELECT /*+ SET_VAR(" + hint + ") */" + rest, "SELECT" + rest));
      }
    }
  }

  @Test
  void withinOneStatementTheLastRowOfAKeyWins() {
    sql.execute(
        "CREATE TABLE last_wins (k BIGINT, v BIGINT) UNIQUE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 2",
        "INSERT INTO last_wins VALUES (1, 1), (NULL, 2), (1, 3), (NULL, 4)");
    assertThat(sql.rows("SELECT * FROM last_wins")).containsExactlyInAnyOrder("1|3", "NULL|4");

    sql.execute(
        "INSERT INTO last_wins SELECT number % 2, number FROM numbers(\"number\" = \"300000\") ORDER BY number");

    assertThat(sql.rows("SELECT * FROM last_wins"))
        .containsExactlyInAnyOrder("0|299998", "1|299999", "NULL|4");
  }

  @Test
  void concurrentUpdatesLoseNothing() throws Exception {
    sql.execute(
        "CREATE TABLE counter (k INT, n BIGINT) UNIQUE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 2",
        "INSERT INTO counter VALUES (1, 0), (2, 0)");
    Callable<Void> client =
        () -> {
          try (SqlFixture session = sql.session()) {
            for (int i = 0; i < 10; i++) {
              session.execute("UPDATE olap.s.counter SET n = n + 1");
            }
          }
          return null;
        };
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Void> done : threads.invokeAll(Collections.nCopies(8, client))) {
        done.get();
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(sql.rows("SELECT n FROM counter")).containsExactly("80", "80");
  }

  @Test
  void aValueThatDoesNotFitIsNamedWithItsColumn() {
    sql.execute(
        "CREATE TABLE narrow (code VARCHAR(3) NOT NULL, n TINYINT) DUPLICATE KEY (code) PARTITION BY RANGE (n)"
            + " (PARTITION p VALUES LESS THAN ('100')) DISTRIBUTED BY HASH (code) BUCKETS 2");

    assertThat(sql.error("INSERT INTO narrow VALUES ('a', 1), ('four', 1)"))
        .hasMessageContainingAll("code", "four");
    assertThat(sql.error("INSERT INTO narrow VALUES (NULL, 1)"))
        .hasMessageContainingAll("code", "NULL");
    assertThat(sql.error("INSERT INTO narrow VALUES ('a', 300)"))
        .hasMessageContainingAll("column n", "300");
    assertThat(sql.error("INSERT INTO narrow VALUES ('a', 100)"))
        .hasMessageContainingAll("column n", "100", "no partition");
    assertThat(sql.number("SELECT count(*) FROM narrow")).isZero();
  }

  @Test
  void showCreateTableMakesTheSameTableAgain() {
    sql.execute(
        """
        CREATE TABLE shown (d DATE NOT NULL, body STRING, users BITMAP, INDEX i (body) USING INVERTED PROPERTIES ("parser" = "english"))
        DUPLICATE KEY (d) PARTITION BY RANGE (d) (PARTITION p1 VALUES LESS THAN ('2025-01-01')) DISTRIBUTED BY HASH (d) BUCKETS 3""",
        "ALTER TABLE shown ADD PARTITION p2 VALUES LESS THAN ('2026-01-01')",
        "ALTER TABLE shown ADD INDEX j (d) USING BITMAP");
    String shown = sql.text("SHOW CREATE TABLE shown");

    sql.execute("DROP TABLE shown", shown);

    assertThat(sql.text("SHOW CREATE TABLE shown"))
        .isEqualTo(shown)
        .contains("english", "USING BITMAP", "BUCKETS 3");
    assertThat(sql.rows("SHOW PARTITIONS shown")).containsExactly("p1", "p2");
  }

  @Test
  void exampleInTheManualReturnsWhatItSays() throws IOException {
    String page = Files.readString(SqlFixture.root().resolve("docs/olap.md"));
    int start = page.indexOf("```sql") + "```sql".length();
    String[] statements = page.substring(start, page.indexOf("```", start)).strip().split(";", -1);
    sql.execute(Arrays.copyOf(statements, statements.length - 2));
    assertThat(sql.rows(statements[statements.length - 2])).containsExactly("ann|2024-03-01|16");
  }

  private static String keys(Random random) {
    return random.ints(12, 0, 110).mapToObj(Integer::toString).collect(Collectors.joining(", "));
  }
}
