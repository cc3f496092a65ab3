package dev.sluice.sql.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.SluiceException;
import dev.sluice.sql.testing.SqlFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IndexStatementsTest {
  private static final String BITMAP_FILTERED = "RowsBitmapIndexFiltered";
  private static final String INVERTED_FILTERED = "RowsInvertedIndexFiltered";
  private static final String LAYOUT = " DUPLICATE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 2";

  @TempDir static Path directory;
  static SqlFixture sql;

  @BeforeAll
  static void load() {
    sql = SqlFixture.in(directory);
    sql.execute(
        "CREATE SCHEMA olap.s",
        "USE olap.s",
        "CREATE TABLE t (id BIGINT, a STRING, b INT, INDEX ia (a) USING BITMAP, INDEX ib (b) USING BITMAP)"
            + LAYOUT);
    sql.duck("CREATE TABLE t (id BIGINT, a STRING, b INT)");
    String insert =
        "INSERT INTO t SELECT number, CASE number % 5 WHEN 0 THEN 'abc' WHEN 1 THEN 'hello' WHEN 2 THEN 'india' WHEN 3 THEN 'zoo' END,"
            + " CASE WHEN number % 7 > 0 THEN CAST(number * 31 % 307 AS INT) END FROM ";
    sql.execute(insert + "numbers(\"number\"=\"20000\")");
    sql.duck(insert + "range(20000) n(number)");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a > 'hello' OR b < 100",
        "(a > 'hello' OR b < 100) AND (a < 'world' OR b > 200)",
        "(NOT a > 'hello') OR b < 100"
      })
  void countThatIndexesDecideReadsNoColumn(String condition) {
    String count = "SELECT count(*) FROM t WHERE " + condition;
    sql.assertSame(count);
    // The indexes are cached by now, so any byte that is read would be a column's.
    assertThat(sql.counters(count))
        .containsEntry(BITMAP_FILTERED, 20_000 - sql.number(count))
        .containsEntry("ScanBytes", 0L);
    String off =
        count.replace(
            "SELECT", "SELECT /*+ SET_VAR(enable_index_apply_compound_predicates=false) */");
    sql.assertSame(off, count);
    assertThat(sql.counter(off, BITMAP_FILTERED)).isZero();
  }

  @Test
  void columnThatOnlyAnIndexNeededIsNotRead() {
    String query = "SELECT sum(id) FROM t WHERE a = 'zoo' OR b = 5";
    sql.assertSame(query);
    assertThat(sql.counter(query, "ScanBytes"))
        .isPositive()
        .isLessThanOrEqualTo(sql.counter("SELECT sum(id) FROM t", "ScanBytes"));
  }

  @Test
  void addedIndexChangesNoAnswerAndOutlivesCompaction() {
    sql.execute(
        "CREATE TABLE texts (id INT, body STRING)" + LAYOUT,
        "INSERT INTO texts VALUES (1, 'Café au lait'), (2, '北京欢迎你'), (3, NULL), (4, 'caf')");
    Map<String, List<String>> expected =
        Map.of(
            "body MATCH 'CAFÉ'", List.of("1"),
            "body MATCH_PHRASE '欢迎'", List.of("2"),
            "NOT body MATCH_ALL 'lait au'", List.of("2", "4"),
            "body MATCH_ALL '...'", List.of(),
            "NOT body MATCH ''", List.of("1", "2", "4"));
    for (String change :
        List.of(
            "REFRESH TABLE texts",
            "ALTER TABLE texts ADD INDEX words (body) USING INVERTED",
            "ALTER TABLE texts COMPACT")) {
      sql.execute(change);
      expected.forEach(
          (condition, ids) ->
              assertThat(sql.rows("SELECT id FROM texts WHERE " + condition + " ORDER BY id"))
                  .as(condition)
                  .isEqualTo(ids));
    }
    String query = "SELECT id FROM texts WHERE body MATCH 'lait'";
    assertThat(sql.text("SHOW CREATE TABLE texts")).contains("words", "USING INVERTED");
    assertThat(sql.counter(query, INVERTED_FILTERED)).isEqualTo(3);
    sql.execute("ALTER TABLE texts DROP INDEX words");
    assertThat(sql.counter(query, INVERTED_FILTERED)).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "unicode, caf, 2",
    "english, caf, 1 2",
    "none, caf, 2",
    "none, CAF, ''",
    "none, Café x, 1"
  })
  void parserDecidesWhatMatchMeans(String parser, String query, String ids) {
    sql.execute(
        "DROP TABLE IF EXISTS parsed",
        "CREATE TABLE parsed (id INT, body STRING, INDEX i (body) USING INVERTED PROPERTIES (\"parser\" = \""
            + parser
            + "\"))"
            + LAYOUT,
        "INSERT INTO parsed VALUES (1, 'Café x'), (2, 'caf')");
    for (boolean indexed : List.of(true, false)) {
      String select =
          "SELECT /*+ SET_VAR(enable_inverted_index_query=" + indexed + ") */ id FROM parsed";
      assertThat(
              String.join(" ", sql.rows(select + " WHERE body MATCH '" + query + "' ORDER BY id")))
          .isEqualTo(ids);
    }
  }

  @Test
  void matchWorksOnAnyConnector() {
    sql.execute(
        "CREATE SCHEMA hive.s",
        "CREATE TABLE hive.s.texts STORED AS PARQUET AS SELECT id, a || ' world' AS body FROM t");
    assertThat(
            sql.number("SELECT count(*) FROM hive.s.texts WHERE body MATCH_PHRASE 'Hello, World'"))
        .isEqualTo(4000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "SELECT * FROM t WHERE b MATCH 'x' | MATCH",
        "ALTER TABLE t ADD INDEX x (a) USING INVERTED PROPERTIES ('parser' = 'klingon') | Use unicode, english or none",
        "ALTER TABLE t ADD INDEX x (b) USING INVERTED PROPERTIES ('parser' = 'english') | Leave the parser out",
        "CREATE TABLE bad (id INT, u BITMAP, INDEX x (u) USING BITMAP)"
            + LAYOUT
            + " | cannot be indexed"
      })
  void misuseSaysWhatToDo(String statement, String message) {
    SluiceException error = sql.error(statement);
    assertThat(error).hasMessageContaining(message);
    assertThat(error.kind()).isEqualTo(SluiceException.Kind.USER_ERROR);
  }

  @Test
  void inBitmapEqualsASemiJoinAndSkipsRows() {
    sql.execute(
        "CREATE TABLE groups_of (id INT, members BITMAP)" + LAYOUT,
        "INSERT INTO groups_of VALUES (1, bitmap_from_string('0,5,31,9999999999')), (2, bitmap_from_string('62,300')), (3, to_bitmap(17))");
    for (String column : List.of("id", "b", "b - 31")) {
      for (String operator : List.of(" IN ", " NOT IN ")) {
        String select = "SELECT count(*), sum(id) FROM t WHERE " + column + operator;
        sql.assertSame(
            select + "(SELECT members FROM groups_of WHERE id < 3)",
            select + "(0, 5, 31, 9999999999, 62, 300)");
      }
    }
    Map<String, Long> counters =
        sql.counters("SELECT count(*) FROM t WHERE id IN (SELECT members FROM groups_of)");
    assertThat(counters.get("RowsRuntimeFiltered")).isGreaterThan(19_000);
    assertThat(counters.get("RowsRead")).isLessThan(10_000);
  }

  @Test
  void exampleInTheManualReturnsWhatItSays() throws IOException {
    String page = Files.readString(SqlFixture.root().resolve("docs/indexes.md"));
    int start = page.indexOf("```sql") + "```sql".length();
    String[] statements = page.substring(start, page.indexOf("```", start)).strip().split(";", -1);
    sql.execute(Arrays.copyOf(statements, statements.length - 2));
    assertThat(sql.rows(statements[statements.length - 2])).containsExactly("2");
  }
}
