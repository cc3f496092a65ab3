package dev.sluice.sql.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.SluiceException;
import dev.sluice.sql.testing.SqlFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reaches the scans, and how joins are arranged. */
class PlansTest {
  @TempDir static Path directory;
  static SqlFixture sql;

  @BeforeAll
  static void createTables() {
    sql = QueryFiles.withTables(directory);
    sql.execute(
        "CREATE TABLE large AS SELECT number AS k, number % 10 AS v, concat('n', number) AS s FROM numbers(50000)",
        "CREATE TABLE sets (name STRING, members BITMAP)",
        "INSERT INTO sets VALUES ('a', bitmap_from_string('1, 2,7')), ('b', to_bitmap(9000000000)), ('c', NULL)",
        "CREATE TABLE docs (id INT, body STRING, INDEX i (body) USING INVERTED PROPERTIES ('parser' = 'none'))",
        "INSERT INTO docs VALUES (1, 'two words'), (2, 'two'), (3, NULL)");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @Test
  void onlyNeededColumnsAndAllPredicatesReachTheScans() {
    String plan =
        sql.text(
            "EXPLAIN SELECT x.name FROM (SELECT *, ratio * 2 AS twice FROM t) AS x LEFT JOIN (SELECT * FROM u) AS y"
                + " ON x.id = y.id WHERE y.qty > 2.5 AND x.id IN (1, 2) AND x.name LIKE 'ad%'");

    assertThat(plan)
        .doesNotContain("ratio", "amount", "tag", "left join")
        .contains("qty > 2", "name >= 'ad'", "name < 'ae'");
    assertThat(plan.split("id IN \\(1, 2\\)", -1)).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) FROM large JOIN t ON k = id",
        "SELECT count(*) FROM t JOIN large ON k = id",
        "SELECT count(*) FROM t LEFT JOIN large ON k = id",
        "SELECT count(*) FROM large WHERE k IN (SELECT id FROM t)",
        "SELECT count(*) FROM t WHERE EXISTS (SELECT 1 FROM large WHERE k = id)",
        "SELECT count(*) FROM t WHERE 0 < (SELECT sum(v) FROM large WHERE k = id)",
        "SELECT count(*) FROM large, u, t WHERE k = t.id AND u.grp = t.grp AND u.id = 1 OR k = t.id AND u.grp = t.grp AND v > 0"
      })
  void smallSideIsBuiltAndFiltersTheLargeScan(String query) {
    assertThat(sql.text("EXPLAIN " + query)).doesNotContain("Nested loop");
    assertThat(sql.text("EXPLAIN ANALYZE " + query)).containsPattern("Runtime filters: k IN");
    assertThat(sql.counter(query, "RowsRuntimeFiltered")).isPositive();
    assertThat(
            sql.counter(
                query.replaceFirst("SELECT", "SELECT /*+ SET_VAR(enable_runtime_filter=false) */"),
                "RowsRuntimeFiltered"))
        .isZero();
  }

  @Test
  void cachedJoinChangesSidesAsTablesGrow() {
    sql.execute("CREATE TABLE growing AS SELECT 1 AS g");
    String query = "SELECT count(*) FROM growing JOIN t ON g = id";

    assertThat(sql.text("EXPLAIN ANALYZE " + query)).contains("Runtime filters: id");
    sql.execute("INSERT INTO growing SELECT number FROM numbers(1000)");
    assertThat(sql.text("EXPLAIN ANALYZE " + query))
        .contains("Runtime filters: g", "PlanCacheHits: 1");
  }

  @Test
  void subqueryOfOneValueBecomesAPredicateButExplainDoesNotRunIt() {
    assertThat(sql.text("EXPLAIN ANALYZE SELECT s FROM large WHERE k = (SELECT max(id) FROM t)"))
        .contains("k = 8");
    assertThat(sql.text("EXPLAIN SELECT s FROM large WHERE k = (SELECT id FROM t)"))
        .contains("Subquery 1");
  }

  @Test
  void membershipIsInTheUnionOfBitmaps() {
    assertThat(sql.rows("SELECT id FROM t WHERE big IN (SELECT members FROM sets)"))
        .containsExactlyInAnyOrder("1", "4", "6", "8");
    assertThat(sql.rows("SELECT id FROM t WHERE big NOT IN (SELECT members FROM sets)"))
        .containsExactlyInAnyOrder("2", "3", "7");
    assertThat(
            sql.number(
                "SELECT count(*) FROM t WHERE big NOT IN (SELECT members FROM sets WHERE name = 'z')"))
        .isEqualTo(7);
    assertThat(
            sql.rows(
                "SELECT big IN (SELECT members FROM sets) FROM t WHERE id IN (1, 2, 5) ORDER BY id"))
        .containsExactly("true", "false", "NULL");
    assertThat(
            sql.rows(
                "SELECT id FROM u WHERE id NOT IN (SELECT members FROM sets WHERE name = tag)"))
        .containsExactlyInAnyOrder("2", "3", "4", "5", "6", "7");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void bitmapThatRemovesFewRowsStillRemovesThemAll(boolean filters) {
    try (SqlFixture session = sql.session()) {
      session.execute(
          "SET enable_runtime_filter = " + filters,
          "CREATE SCHEMA IF NOT EXISTS hive.s",
          "USE hive.s",
          "CREATE TABLE IF NOT EXISTS many AS SELECT number AS k FROM numbers(300000)");
      String query =
          "SELECT count(*) FROM many WHERE k NOT IN (SELECT bitmap_union(to_bitmap(number * 100)) FROM numbers(3000))";

      assertThat(session.number(query)).isEqualTo(297_000);
      assertThat(session.counter(query, "RowsRuntimeFiltered")).isEqualTo(filters ? 3000 : 0);
    }
  }

  @Test
  void copiedBitmapConditionFiltersEveryBranch() {
    String both = "(SELECT id FROM t UNION ALL SELECT id FROM u)";

    assertThat(
            sql.number("SELECT count(*) FROM " + both + " WHERE id IN (SELECT members FROM sets)"))
        .isEqualTo(6);
  }

  @Test
  void longListOfPivotKeepsItsValues() {
    String values =
        IntStream.range(0, 300)
            .mapToObj(n -> String.valueOf(302 - n))
            .collect(Collectors.joining(", "));

    assertThat(
            sql.value(
                "SELECT * FROM (SELECT grp FROM t) PIVOT (count(*) FOR grp IN (" + values + "))"))
        .isEqualTo("0|".repeat(299) + "3");
  }

  @Test
  void charIgnoresTrailingSpacesInAndOutsideTheScan() {
    sql.execute("CREATE TABLE codes (c CHAR(4))", "INSERT INTO codes VALUES ('ab')");

    assertThat(sql.value("SELECT c = 'ab ', c IN ('ab  ') FROM codes WHERE c = 'ab '"))
        .isEqualTo("true|true");
  }

  @Test
  void bitmapFunctionsBuildAndReadSets() {
    assertThat(sql.value("SELECT bitmap_to_string(bitmap_union(members)) FROM sets"))
        .isEqualTo("1,2,7,9000000000");
    assertThat(sql.value("SELECT bitmap_count(bitmap_union(to_bitmap(k % 1234))) FROM large"))
        .isEqualTo("1234");
    assertThat(
            sql.rows(
                "SELECT bitmap_contains(members, 7), bitmap_contains(members, -1) FROM sets ORDER BY name"))
        .containsExactly("true|false", "false|false", "NULL|NULL");
    assertThat(
            sql.value(
                "SELECT count(*) FROM (SELECT members FROM sets UNION ALL SELECT to_bitmap(1)) WHERE bitmap_contains(members, 1)"))
        .isEqualTo("2");
  }

  @Test
  void matchKeepsItsColumnsParserWhereverItIsEvaluated() {
    assertThat(sql.rows("SELECT id FROM docs WHERE body MATCH 'two'")).containsExactly("2");
    assertThat(sql.rows("SELECT b MATCH 'two' FROM (SELECT id, body AS b FROM docs) ORDER BY id"))
        .containsExactly("false", "true", "NULL");
    assertThat(
            sql.rows(
                "SELECT id FROM (SELECT * FROM docs UNION SELECT * FROM docs) WHERE body MATCH 'two'"))
        .containsExactly("2");
    assertThat(sql.rows("SELECT id FROM docs WHERE body || '' MATCH 'two'"))
        .containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void nestingDoesNotMultiplyThePlan() {
    String query = "SELECT big AS n FROM t";
    String value = "grp";
    for (int level = 0; level < 30; level++) {
      query = "SELECT n - n + 1 AS n FROM (" + query + ")";
      value = "coalesce(" + value + ", " + level + ")";
    }

    assertThat(sql.number("SELECT count(*) FROM (" + query + ") WHERE n = 1")).isEqualTo(7);
    sql.assertSame("SELECT " + value + " FROM t");
  }

  @Test
  void exampleInTheManualReturnsWhatItSays() throws IOException {
    String page = Files.readString(SqlFixture.root().resolve("docs/sql.md"));
    String[] statements =
        page.split("```(sql)?", -1)[1].strip().replaceFirst(";$", "").split(";", -1);
    sql.execute(Arrays.copyOf(statements, statements.length - 1));

    assertThat(sql.value(statements[statements.length - 1])).isEqualTo("shop2|125.50|1");
    assertThat(page).contains("`shop2`, `125.50` and `1`");
  }

  @Test
  void everyAggregateOfAQuerySeesTheSameSample() {
    assertThat(
            sql.value(
                "SELECT count(*) = cardinality(array_agg(k)) FROM large TABLESAMPLE (30 PERCENT)"))
        .isEqualTo("true");
  }

  @Test
  void sampleRepeatsOnlyWithASeed() {
    String sample = "SELECT count(*), sum(k) FROM large AS l TABLESAMPLE (30 PERCENT)";

    assertThat(sql.value(sample + " REPEATABLE 7")).isEqualTo(sql.value(sample + " REPEATABLE 7"));
    assertThat(Stream.generate(() -> sql.value(sample)).limit(8).distinct()).hasSizeGreaterThan(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT nam FROM t # Column 'nam' not found
          SELECT name, count(*) FROM t # Add it to GROUP BY
          SELECT nonesuch(id) FROM t # No match found for function
          SELECT lpad(name) FROM t # lpad(STRING, INTEGER, [STRING])
          SELECT id FROM t WHERE id MATCH 'x' # column id is INT
          SELECT id FROM t WHERE name MATCH name # not a constant string
          SELECT id FROM t WHERE name IN (SELECT members FROM sets) # cannot be in a BITMAP
          SELECT id FROM t WHERE id IN ('x') # 'x' in an IN list
          SELECT id FROM t WHERE born IN (1, 2) # Cannot compare DATE with BIGINT
          SELECT id FROM t WHERE born = 'soon' # soon
          SELECT (SELECT id FROM t) # several rows
          SELECT qty + 1 FROM u # INT
          SELECT sum(9223372036854775807) OVER () FROM t # out of range
          SELECT to_bitmap(-1) # cannot hold -1
          SELECT ln(big) FROM t # Cannot take ln of
          SELECT least(least(least(least(least(least(least(1, 2), 2), 2), 2), 2), 2), 2) # nest more than 6
          SELECT bitmap_union(id) FROM t # needs a BITMAP
          SELECT sha2('a', 3) # 224, 256, 384 or 512
          SELECT repeat('ab', 2000000000) # longer than 64 MB
          SELECT date_trunc('eon', seen) FROM t # Unknown unit of time
          SELECT regexp_replace(name, '(', '') FROM t # regexp_replace cannot read the pattern '('
          SELECT regexp_extract(name, 'a', 1) FROM t # has no group 1
          SELECT regexp_extract(repeat('ab', 500000 + id), '(a|b)*') FROM t # repeated a group too often
          SELECT chr(55357) # half of a character
          SELECT date_format(seen, '%Y-%m') FROM t # Use a pattern like 'yyyy-MM-dd
          SELECT named_struct('a', 1, name, 2) FROM t # a different name in quotes
          SELECT * FROM numbers("rows"="3") # numbers("number"="N")
          SELECT INTERVAL '1' DAY # cannot return an interval
          WITH RECURSIVE r AS (SELECT 1) SELECT * FROM r # WITH RECURSIVE is not supported
          INSERT INTO nothing VALUES (1) # 1 values for 2 columns
          INSERT INTO nothing VALUES (3000000000, 'a') # 3000000000 does not fit column id INT
          INSERT INTO nothing SELECT name, name FROM t WHERE id = 1 # 'ada' does not fit column id INT
          INSERT INTO nothing SELECT born, name FROM t # DATE does not fit column id INT
          """)
  void badQueryIsRefusedWithItsCause(String query, String message) {
    SluiceException error = sql.error(query);

    assertThat(error).hasMessageContaining(message);
    assertThat(error.kind()).isNotEqualTo(SluiceException.Kind.INTERNAL);
  }
}
