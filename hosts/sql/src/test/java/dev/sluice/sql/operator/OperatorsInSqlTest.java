package dev.sluice.sql.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.testing.SqlFixture;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The operators together, through SQL, on both plugins. */
class OperatorsInSqlTest {
  private static final String ROWS =
      "SELECT number AS id, CASE WHEN number % 17 > 0 THEN number * 7919 % 5003 END AS k,"
          + " CAST(number * 31 % 1000 AS DECIMAL(12,2)) AS amount, 's' || CAST(number * 104729 % 70001 AS VARCHAR) AS s FROM ";

  @TempDir static Path directory;
  private static SqlFixture sql;

  @BeforeAll
  static void load() {
    sql = SqlFixture.in(directory);
    sql.duck(
        "CREATE TABLE big AS " + ROWS + "range(100000) t(number)",
        "CREATE TABLE small AS SELECT * FROM big WHERE id % 997 = 0");
    for (String catalog : List.of("hive", "olap")) {
      sql.execute(
          "CREATE SCHEMA " + catalog + ".s",
          "USE " + catalog + ".s",
          "CREATE TABLE big AS " + ROWS + numbers(100_000),
          "CREATE TABLE small AS SELECT * FROM big WHERE id % 997 = 0");
    }
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          true; SELECT count(*), sum(b.id), sum(s.id) FROM big b JOIN small s ON b.k = s.k
          true; SELECT count(*), sum(b.id), sum(s.id) FROM small s JOIN big b ON b.s = s.s AND b.amount >= s.amount
          true; SELECT count(*), count(b.id) FROM small s LEFT JOIN big b ON b.k = s.k AND b.id > 99000
          true; SELECT count(*) FROM big WHERE k IN (SELECT k FROM small)
          true; SELECT id FROM small s WHERE NOT EXISTS (SELECT 1 FROM big b WHERE b.k = s.k AND b.id > 96000)
          true; SELECT s.id, n FROM small s JOIN (SELECT k, count(*) AS n FROM big GROUP BY k) b ON b.k = s.k
          true; SELECT count(*) FROM small s JOIN (SELECT k FROM big UNION ALL SELECT id FROM big) b ON b.k = s.k
          false; SELECT count(*), count(s.id) FROM big b LEFT JOIN small s ON b.k = s.k
          false; SELECT count(*) FROM big b WHERE NOT EXISTS (SELECT 1 FROM small s WHERE b.k = s.k)
          false; SELECT count(*) FROM big WHERE k NOT IN (SELECT k FROM small WHERE k IS NOT NULL)
          false; SELECT count(*) FROM big b JOIN small s ON b.k IS NOT DISTINCT FROM s.k
          false; SELECT count(*) FROM small s JOIN (SELECT k FROM big ORDER BY -id LIMIT 50000) b ON b.k = s.k
          """)
  void runtimeFiltersGoOnlyWhereTheyChangeNoAnswer(boolean filtered, String query) {
    for (String catalog : List.of("hive", "olap")) {
      for (boolean enabled : List.of(false, true)) {
        sql.execute("USE " + catalog + ".s", "SET enable_runtime_filter = " + enabled);
        sql.assertSame(query);
        assertThat(sql.counter(query, "RowsRuntimeFiltered") > 0)
            .as("%s, %s", catalog, enabled)
            .isEqualTo(filtered && enabled);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM big ORDER BY k DESC, s, id",
        "SELECT * FROM big ORDER BY s DESC, id LIMIT 20 OFFSET 9000",
        "SELECT * FROM big ORDER BY id DESC LIMIT 3",
        "SELECT date_trunc('minute', t), date_trunc('week', t), date_trunc('quarter', t), extract(HOUR FROM t), extract(MICROSECOND FROM t), extract(DAY FROM t)"
            + " FROM (VALUES (TIMESTAMP '1969-11-30 23:58:59.25'), (TIMESTAMP '2024-02-29 01:02:03')) v(t) ORDER BY t",
        "SELECT count(*), sum(a.id + b.id) FROM small a JOIN small b ON a.id % 1 = b.id % 1",
        "SELECT extract(MONTH FROM date_add(DATE '2024-01-31', CAST(k AS INT))), count(*) FROM big GROUP BY 1 ORDER BY 1",
        "SELECT * FROM big WHERE amount > 5 ORDER BY k NULLS FIRST, id LIMIT 3",
        "SELECT sum(id) FROM (SELECT id FROM big ORDER BY amount, id OFFSET 30000)",
        "SELECT s, count(*), sum(amount), min(k) FROM big GROUP BY s ORDER BY 3 DESC, s LIMIT 50",
        "SELECT amount, count(DISTINCT k), max(s), avg(id) FROM big GROUP BY amount ORDER BY amount",
        "SELECT count(*), count(DISTINCT s) FROM (SELECT s FROM big UNION ALL SELECT s FROM small)",
        "SELECT round(var_samp(k), 3), round(stddev_pop(amount), 6) FROM big GROUP BY id % 3 ORDER BY 1"
      })
  void sortsAndAggregatesAgreeWithDuckDb(String query) {
    sql.assertSameOrder(query);
  }

  @Test
  void topNLetsTheScanSkipWhatComesTooLate() {
    sql.execute("SET enable_runtime_filter = true");
    assertThat(sql.counter("SELECT * FROM big ORDER BY id LIMIT 5", "RowsRuntimeFiltered"))
        .isGreaterThan(50_000);
  }

  @Test
  void anAggregateComputesNothingForRowsThatItsFilterDrops() {
    sql.assertSame(
        "SELECT sum(1000 % k) FILTER (WHERE k <> 0) FROM big",
        "SELECT sum(1000 % k) FROM big WHERE k <> 0");
  }

  @Test
  void aLimitLeavesLaterBranchesOfAUnionUnread() {
    assertThat(sql.counter("SELECT id FROM small UNION ALL SELECT id FROM big LIMIT 5", "RowsRead"))
        .isBetween(5L, 101L);
  }

  @Test
  void anEmptyBuildSideLeavesTheOtherUnread() {
    assertThat(
            sql.counter(
                "SELECT * FROM big b JOIN small s ON b.k = s.k WHERE s.s LIKE 'x%'", "RowsRead"))
        .isLessThanOrEqualTo(101L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          the groups of an aggregation; SELECT count(DISTINCT number) FROM N
          the rows of a sort; SELECT number FROM N ORDER BY number DESC
          the rows for a window; SELECT sum(number) OVER () FROM N
          the rows for median; SELECT median(number) FROM N
          the rows for EXCEPT ALL; SELECT number FROM N EXCEPT ALL SELECT 1
          the build side of a join; SELECT count(*) FROM N a JOIN N b ON a.number = b.number
          """)
  void theMemoryLimitNamesItsBiggestHolder(String holder, String query) {
    try (SqlFixture limited = sql.session()) {
      limited.execute("SET exec_mem_limit = 8000000");
      assertThat(limited.error(query.replace(" N", " " + numbers(5_000_000))))
          .hasMessageContainingAll("exec_mem_limit", holder);
      assertThat(limited.number("SELECT count(*) FROM " + numbers(5_000_000))).isEqualTo(5_000_000);
    }
  }

  @Test
  void aHugeCrossProductStreamsInLittleMemory() throws SQLException {
    try (SqlFixture limited = sql.session();
        PreparedStatement statement =
            limited
                .connection()
                .prepareStatement("SELECT a.id, b.id FROM olap.s.big a, olap.s.big b")) {
      limited.execute("SET exec_mem_limit = 30000000");
      ResultSet rows = statement.executeQuery();
      for (int row = 0; row < 100_000; row++) {
        assertThat(rows.next()).isTrue();
      }
    }
  }

  @Test
  void aTimeoutStopsWorkThatReadsNoTable() {
    try (SqlFixture limited = sql.session()) {
      limited.execute("SET query_timeout = 1");
      assertThat(
              limited.error(
                  "SELECT sum(a.number + b.number) FROM "
                      + numbers(1_000_000_000)
                      + " a, "
                      + numbers(1_000_000)
                      + " b"))
          .hasMessageContaining("query_timeout");
    }
  }

  @Test
  void theProfileCountsEachStepsRows() {
    assertThat(
            sql.text(
                "EXPLAIN ANALYZE SELECT amount, count(*) FROM big WHERE id % 2 = 0 GROUP BY amount"))
        .containsSubsequence(
            "Aggregate count(*) by amount",
            "OutputRows: 500",
            "HeldBytes",
            "Filter",
            "OutputRows: 50000",
            "Scan",
            "RowsRead: 100000");
  }

  private static String numbers(long count) {
    return "numbers(\"number\"=\"" + count + "\")";
  }
}
