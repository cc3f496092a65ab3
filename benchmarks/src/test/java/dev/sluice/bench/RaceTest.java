package dev.sluice.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RaceTest {
  private final List<Result> results = new ArrayList<>();

  @Test
  void contendersOfARoundGetTheSameLiterals() throws Exception {
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:")) {
      Function<Random, String> sql =
          random -> "SELECT " + random.nextInt() + ", 'a', NULL UNION ALL SELECT 1, 'b', 0.5";
      new Race("union", Contender.sql(duckdb, sql), results::add)
          .against("SQLite", Contender.sql(sqlite, sql), 1)
          .effort(0)
          .run();
    }
    assertThat(results).singleElement().asString().startsWith("| union | ").contains("SQLite");
  }

  @Test
  void differentAnswerFailsTheRace() {
    Race race =
        new Race("sum", answering(new BigDecimal("1234567890123.01")), results::add)
            .against("peer", answering(new BigDecimal("1234567890123.02")), 1)
            .effort(0);
    assertThatThrownBy(race::run).hasMessageContaining("'sum' differ");
    assertThat(results).isEmpty();
  }

  @Test
  void rowSaysWhetherTheTargetIsMet() {
    Timing ours = Timing.of(LongStream.rangeClosed(1, 100).map(n -> n * 1_000_000).toArray());
    assertThat(Result.of("scan", ours, "Peer", new Timing(75.75, 80), 2))
        .hasToString("| scan | 50.5 ms (95) | Peer 75.8 ms (80) | 1.5x | 2x missed |");
  }

  @Test
  void chartHasABarForEachRowWithATarget() {
    Timing fast = new Timing(1, 2);
    Timing slow = new Timing(10, 20);
    String table =
        Result.of("a < b", fast, "Peer", slow, 2)
            + "\n"
            + Result.of("other", fast, "Peer", slow, 0);
    assertThat(Chart.of(table))
        .contains("a &lt; b · Peer", "width=\"120\"", ">10x<")
        .doesNotContain("other");
  }

  private static Contender answering(Object value) {
    return literals -> () -> List.of(List.of(value));
  }
}
