package dev.sluice.sql.plan;

import dev.sluice.sql.testing.SqlFixture;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded joins, subqueries and windows over tables with NULLs and repeats, beside DuckDB. */
class RandomQueriesTest {
  @TempDir static Path directory;
  static SqlFixture sql;

  private final Random random = new Random(Long.getLong("seed", 1));

  @BeforeAll
  static void createTables() {
    sql = SqlFixture.in(directory);
    sql.execute("CREATE SCHEMA olap.s", "USE olap.s");
    Random random = new Random(0);
    Supplier<String> value =
        () -> random.nextInt(6) == 0 ? "NULL" : String.valueOf(random.nextInt(7));
    for (String table : List.of("a:60", "b:14", "c:5")) {
      String rows =
          IntStream.range(0, Integer.parseInt(table.substring(2)))
              .mapToObj(id -> "(" + id + ", " + value.get() + ", " + value.get() + ")")
              .collect(Collectors.joining(", "));
      sql.both(
          "CREATE TABLE " + table.charAt(0) + " (id INT, x INT, y BIGINT)",
          "INSERT INTO " + table.charAt(0) + " VALUES " + rows);
    }
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @Test
  void joinsOfEveryKindAgreeWithFiltersOnOffAndUnawaited() {
    for (int round = 0; round < 100; round++) {
      String rest =
          " p.id, q.id, r.id FROM "
              + table()
              + " p "
              + join()
              + table()
              + " q ON "
              + link("p", "q")
              + " "
              + join()
              + table()
              + " r ON "
              + link(pick("p", "q"), "r")
              + " WHERE "
              + pick(
                  "true",
                  condition(pick("p", "q", "r")),
                  condition("p") + " OR " + condition("r"),
                  subquery(pick("p", "q", "r"), "s", 0));
      for (String setting :
          List.of(
              "enable_runtime_filter=true",
              "enable_runtime_filter=false",
              "runtime_filter_wait_time_ms=0")) {
        sql.assertSame("SELECT /*+ SET_VAR(" + setting + ") */" + rest, "SELECT" + rest);
      }
    }
  }

  @Test
  void subqueriesAgree() {
    for (int round = 0; round < 150; round++) {
      String test = subquery("p", "s", 1);
      sql.assertSame(
          pick(
              "SELECT id FROM " + table() + " p WHERE " + test,
              "SELECT id FROM "
                  + table()
                  + " p WHERE "
                  + condition("p")
                  + pick(" OR ", " AND ")
                  + test,
              "SELECT id, " + test + " FROM " + table() + " p"));
    }
  }

  @Test
  void windowsAgree() {
    for (int round = 0; round < 100; round++) {
      boolean rows = random.nextBoolean();
      String order =
          " ORDER BY x"
              + pick("", " DESC")
              + pick("", " NULLS FIRST", " NULLS LAST")
              + (rows ? ", id" : "");
      String frame =
          (rows ? " ROWS" : " RANGE")
              + " BETWEEN "
              + pick("UNBOUNDED PRECEDING", "20 PRECEDING", "2 PRECEDING", "CURRENT ROW")
              + " AND "
              + pick("CURRENT ROW", "1 FOLLOWING", "25 FOLLOWING", "UNBOUNDED FOLLOWING")
              + pick("", "", " EXCLUDE CURRENT ROW", " EXCLUDE GROUP", " EXCLUDE TIES");
      String functions =
          "sum(y) OVER w, count(y) OVER w, min(id) OVER w"
              + (rows
                  ? ", first_value(y) OVER w, last_value(y) OVER w, nth_value(id, 3) OVER w"
                  : "");
      sql.assertSame(
          "SELECT id, "
              + functions
              + " FROM a WINDOW w AS ("
              + pick("", "PARTITION BY id % 2")
              + order
              + frame
              + ")");
    }
  }

  private String subquery(String outer, String inner, int depth) {
    String where =
        pick(
            link(outer, inner),
            link(outer, inner),
            condition(inner),
            link(outer, inner) + " AND " + link(outer, inner),
            link(outer, inner)
                + (depth > 0
                    ? " AND " + subquery(pick(outer, inner), inner + "s", depth - 1)
                    : ""));
    String source =
        pick(
            table(),
            table(),
            "(SELECT x AS id, max(id) AS x, sum(y) AS y FROM b GROUP BY x)",
            "(SELECT m.id, n.x, m.y FROM b m LEFT JOIN c n ON m.x = n.y AND "
                + link(outer, pick("m", "n"))
                + ")",
            "(SELECT * FROM c UNION ALL SELECT * FROM b m WHERE " + link(outer, "m") + ")");
    String rows = " FROM " + source + " " + inner + " WHERE " + where;
    String from = rows + ")";
    String value = column(inner);
    String aggregate =
        pick("count(*)", "max(" + column(inner) + ")", "coalesce(sum(" + column(inner) + "), 2)");
    return pick(
        pick("", "NOT ") + "EXISTS (SELECT 1" + from,
        column(outer)
            + pick("", " NOT")
            + " IN (SELECT "
            + pick(column(inner), column(inner), aggregate)
            + from,
        column(outer) + pick(" = ", " > ") + "(SELECT " + aggregate + from,
        "(SELECT " + aggregate + from + " IS NULL",
        "(SELECT "
            + value
            + rows
            + " ORDER BY 1"
            + pick("", " DESC")
            + " LIMIT 1"
            + pick("", " OFFSET 1")
            + ") > 2",
        column(outer)
            + " IN (SELECT "
            + aggregate
            + rows
            + " GROUP BY "
            + value
            + pick("", " HAVING count(*) > 1")
            + ")",
        "(SELECT " + aggregate + rows + " HAVING count(*) < 2) IS NULL",
        column(outer) + pick(" > ALL", " <= ANY", " <> ALL") + " (SELECT " + column(inner) + from);
  }

  private String link(String left, String right) {
    String comparison =
        "("
            + column(left)
            + pick(" = ", " = ", " = ", " < ", " IS NOT DISTINCT FROM ")
            + column(right)
            + ")";
    return comparison + pick("", "", " AND " + condition(pick(left, right)));
  }

  private String condition(String table) {
    return column(table)
        + pick(" > 2", " = 1", " IS NULL", " IS NOT NULL", " IN (0, 3, 5)", " + 1 <> 4");
  }

  private String column(String table) {
    return table + pick(".x", ".y", ".id");
  }

  private String table() {
    return pick("a", "b", "b", "c");
  }

  private String join() {
    return pick("JOIN ", "JOIN ", "LEFT JOIN ", "RIGHT JOIN ", "FULL JOIN ");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
