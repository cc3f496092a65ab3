package dev.sluice.sql.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.testing.SqlFixture;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class QueryAnswersTest {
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

  static Stream<QueryFiles.Case> queries() {
    return QueryFiles.cases("types", "functions", "aggregates", "windows", "joins");
  }

  @ParameterizedTest
  @MethodSource("queries")
  void freshAndCachedPlansGiveDuckDbsAnswer(QueryFiles.Case query) {
    query.check(sql);
    query.check(sql);
    assertThat(sql.counter(query.sql(), QueryPlanner.PLAN_CACHE_HITS)).isEqualTo(1);
  }
}
