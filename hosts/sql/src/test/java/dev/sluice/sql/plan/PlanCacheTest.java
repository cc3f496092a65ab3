package dev.sluice.sql.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.testing.SqlFixture;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanCacheTest {
  @TempDir static Path directory;
  static SqlFixture sql;

  @BeforeAll
  static void createTables() {
    sql = QueryFiles.withTables(directory);
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  /** A comment makes a new shape, so the same query also runs on a plan of its own. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM t WHERE id = #i OR big > -#i",
        "SELECT id FROM t WHERE big = - #i OR tiny > -(#i) AND id -#i > 0",
        "SELECT id FROM t WHERE id BETWEEN #i AND #i + 3 AND amount < #d",
        "SELECT id FROM t WHERE id NOT IN (#l) AND name <> #s",
        "SELECT id FROM t WHERE name LIKE #s OR name IN (#s, #s) OR born > DATE '202#i-01-01'",
        "SELECT id + #i, #s, grp IN (#l) FROM t WHERE id > #i ORDER BY 1 LIMIT #i",
        "SELECT grp + 1, count(*) FROM t WHERE id <> #i GROUP BY grp + 1 HAVING count(*) > #i",
        "SELECT t.id, u.id FROM t LEFT JOIN u ON t.id = u.tid AND u.qty > #i WHERE t.grp IN (#l)",
        "SELECT id FROM t WHERE id > (SELECT count(*) FROM u WHERE id < #i)",
        "SELECT id * #i + #i, id % (#i + 1), amount * (1 - #d), coalesce(grp, #i), -#i * id FROM t",
        "SELECT CASE WHEN id < #i THEN #s WHEN id < #i THEN #s END, sum(CASE WHEN grp = #i THEN #d ELSE #i END) FROM t GROUP BY 1",
        "SELECT substring(name, #i, #i), name || #s, round(wide, #i), nullif(id, #i), greatest(id, #i) FROM t",
        "SELECT count(*) FILTER (WHERE id > #i), count(*) FILTER (WHERE id > #i), sum(id + #i), sum(id + #i) FROM t",
        "SELECT id /* 'it''s' 1 */ AS \"a'1\"\r\n\tFROM t -- 'x\nWHERE name <> '😀' AND id = #i"
      })
  void cachedPlanAnswersAsAFreshOneDoes(String template) {
    Random random = new Random(template.hashCode());
    for (int round = 0; round < 12; round++) {
      String query = fill(template, random);
      sql.assertSame(query);
      sql.assertSame("/* " + "x".repeat(round) + " */ " + query, query);
    }
  }

  @Test
  void newValuesInAConditionNeedNoNewPlan() {
    String keys =
        IntStream.range(0, 10_000).mapToObj(Integer::toString).collect(Collectors.joining(", "));
    String shape =
        "SELECT name FROM t WHERE id IN (%s) AND big <> %s AND name < %s AND born > DATE %s";

    assertThat(hits(shape.formatted(keys, 1, "'a'", "'2020-01-01'"))).isZero();
    assertThat(hits(shape.formatted("4", -77, "'it''s'", "'1999-12-31'"))).isOne();
    sql.assertSame(shape.formatted(keys, 7, "'😀'", "'1960-01-01'"));
  }

  @Test
  void newValuesInExpressionsNeedNoNewPlan() {
    String shape =
        "SELECT sum(CASE WHEN id %% %d = %d THEN amount * %s END), max(left(name, %d)) FROM t";

    assertThat(hits(shape.formatted(2, 1, "0.5", 3))).isZero();
    assertThat(hits(shape.formatted(7, 7, "0.9", 7))).isOne();
    sql.assertSame(shape.formatted(3, 2, "0.1", 1));
  }

  @Test
  void expressionMatchesItsGroupOnlyWhileTheirValuesAreEqual() {
    String shape = "SELECT grp * %d, count(*) FROM t GROUP BY grp * %d";

    assertThat(hits(shape.formatted(2, 2))).isZero();
    assertThat(hits(shape.formatted(0, 0))).isOne();
    sql.assertSame(shape.formatted(0, 0));
    assertThat(sql.error(shape.formatted(2, 0))).hasMessageContaining("not being grouped");
  }

  @Test
  void valuesThatShapeTheResultArePartOfTheKey() {
    assertThat(hits("SELECT id, 1 FROM t ORDER BY 1 LIMIT 2")).isZero();
    assertThat(hits("SELECT id, 2 FROM t ORDER BY 1 LIMIT 2")).isZero();
    assertThat(hits("SELECT id, 1 FROM t ORDER BY 2 LIMIT 2")).isZero();
    assertThat(hits("SELECT id, 1 FROM t ORDER BY 1 LIMIT 2")).isOne();
  }

  @Test
  void planFollowsTheCurrentSchemaAndDefinitionAndRows() {
    sql.execute("CREATE SCHEMA olap.other", "CREATE TABLE olap.other.nothing AS SELECT 7 AS id");
    try (SqlFixture other = sql.session()) {
      other.execute("USE olap.other");
      String query = "SELECT * FROM nothing";

      assertThat(sql.rows(query)).isEmpty();
      assertThat(other.rows(query)).containsExactly("7");
      other.execute("DROP TABLE nothing", "CREATE TABLE nothing AS SELECT 'a' AS x, 'b' AS y");
      assertThat(other.rows(query)).containsExactly("a|b");
      other.execute("INSERT INTO nothing VALUES ('c', 'd')");
      assertThat(other.rows(query)).containsExactlyInAnyOrder("a|b", "c|d");
    }
  }

  @Test
  void parametersWorkWhereverValuesDo() throws SQLException {
    String query =
        "SELECT id + ? FROM t WHERE id IN (?, ?, 8) AND (name <> ? OR born > ?) ORDER BY id LIMIT ?";
    try (PreparedStatement statement = sql.connection().prepareStatement(query)) {
      assertThat(run(statement, 10, 1, 2, "ada", Date.valueOf("2030-01-01"), 5))
          .containsExactly("12", "18");
      assertThat(run(statement, 20, 3, 4, "x", Date.valueOf("2030-01-01"), 1))
          .containsExactly("23");
      assertThat(run(statement, new BigDecimal("0.5"), null, 1, null, "2024-01-01", 5))
          .containsExactly("1.5");
    }
  }

  private static List<String> run(PreparedStatement statement, Object... values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    List<String> rows = new ArrayList<>();
    try (ResultSet result = statement.executeQuery()) {
      while (result.next()) {
        rows.add(result.getString(1));
      }
    }
    return rows;
  }

  private static long hits(String query) {
    return sql.counter(query, QueryPlanner.PLAN_CACHE_HITS);
  }

  /** Starts with zeros, whose sign a shape could lose. */
  private static String fill(String template, Random random) {
    boolean zeros = random.nextInt(3) == 0;
    return Pattern.compile("#[idsl]")
        .matcher(template)
        .replaceAll(
            mark ->
                switch (mark.group()) {
                  case "#i" -> String.valueOf(zeros ? 0 : random.nextInt(8));
                  case "#d" ->
                      BigDecimal.valueOf(random.nextInt(2000), random.nextInt(3)).toString();
                  case "#s" ->
                      List.of("'ada'", "''", "'it''s%'", "'中文'", "'B%'").get(random.nextInt(5));
                  default ->
                      random
                          .ints(1 + random.nextInt(4), -1, 6)
                          .mapToObj(Integer::toString)
                          .collect(Collectors.joining(","));
                });
  }
}
