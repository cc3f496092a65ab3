package dev.sluice.sql.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.SluiceException;
import dev.sluice.sql.shape.Shape;
import dev.sluice.sql.testing.SqlFixture;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Queries near each stated limit run to their end, and those past it are refused by its name. */
class LargeQueriesTest {
  @TempDir static Path directory;
  static SqlFixture sql;

  @BeforeAll
  static void open() {
    sql = SqlFixture.in(directory);
    sql.execute(
        "CREATE SCHEMA olap.s",
        "USE olap.s",
        "CREATE TABLE t AS SELECT number AS a FROM numbers(10)");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  static Stream<Arguments> withinTheLimits() {
    return Stream.of(
        Arguments.of("OR", 10, "SELECT count(*) FROM t WHERE " + chain(5000, "a = #", " OR ")),
        Arguments.of("AND", 1, "SELECT count(*) FROM t WHERE " + chain(3000, "a <= #", " AND ")),
        Arguments.of("sum", 290 * 45, "SELECT sum(" + chain(290, "a", " + ") + ") FROM t"),
        Arguments.of(
            "UNION",
            299,
            "SELECT count(*) FROM (" + chain(290, "SELECT a + # FROM t", " UNION ") + ")"),
        Arguments.of(
            "IN list",
            10,
            "SELECT count(*) FROM t WHERE a IN (" + chain(Shape.MAX_LIST_SIZE, "#", ",") + ")"),
        Arguments.of(
            "CASE",
            45,
            "SELECT sum(" + nest(98, "CASE WHEN a < 0 THEN 0 ELSE # END", "a") + ") FROM t"),
        Arguments.of(
            "FROM", 99, "SELECT min(a) FROM " + nest(99, "(SELECT a + 1 AS a FROM #)", "t")),
        Arguments.of(
            "subquery", 5, "SELECT " + nest(90, "(SELECT max(a) FROM t WHERE a <= #)", "5")),
        Arguments.of("type", 0, "SELECT count(CAST(NULL AS " + nest(100, "ARRAY<#>", "INT") + "))"),
        Arguments.of("WITH", 99, with(99, "SELECT a + 1 AS a FROM #")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("withinTheLimits")
  void runsToItsEnd(String kind, int answer, String query) {
    assertThat(sql.number(query)).isEqualTo(answer);
  }

  static Stream<Arguments> pastTheLimits() {
    return Stream.of(
        Arguments.of("10000 operators", "SELECT 1 FROM t WHERE " + chain(6000, "a = #", " OR ")),
        Arguments.of("300 levels", chain(400, "SELECT #", " UNION ")),
        Arguments.of("100 levels", "SELECT 1 FROM " + nest(101, "(SELECT a FROM #)", "t")),
        Arguments.of(
            "1000000 values",
            "SELECT 1 FROM t WHERE a IN (" + chain(Shape.MAX_LIST_SIZE + 1, "1", ",") + ")"),
        Arguments.of("100 levels", with(1000, "SELECT a FROM #")),
        Arguments.of("10000 mentions", with(40, "SELECT a FROM # UNION ALL SELECT a FROM #")),
        Arguments.of(
            "4096 grouping sets",
            "SELECT 1 FROM t GROUP BY CUBE (" + chain(40, "a + #", ",") + ")"),
        Arguments.of(
            "4096 grouping sets", "SELECT 1 FROM t GROUP BY " + chain(40, "ROLLUP (a + #)", ",")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pastTheLimits")
  void isRefused(String limit, String query) {
    SluiceException error = sql.error(query);

    assertThat(error).hasMessageContaining(limit);
    assertThat(error.kind()).isEqualTo(SluiceException.Kind.LIMIT_EXCEEDED);
  }

  private static String chain(int count, String link, String separator) {
    return IntStream.range(0, count)
        .mapToObj(i -> link.replace("#", String.valueOf(i)))
        .collect(Collectors.joining(separator));
  }

  private static String nest(int depth, String level, String core) {
    return depth == 0 ? core : level.replace("#", nest(depth - 1, level, core));
  }

  private static String with(int count, String step) {
    return IntStream.range(0, count)
        .mapToObj(i -> "c" + (i + 1) + " AS (" + step.replace("#", "c" + i) + ")")
        .collect(
            Collectors.joining(
                ", ", "WITH c0 AS (SELECT a FROM t), ", " SELECT min(a) FROM c" + count));
  }
}
