package dev.sluice.bench.query;

import dev.sluice.bench.Agreement;
import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Datasets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Some queries on ten times the rows, and ten times again. */
public final class RowsBenchmark implements Benchmark {
  private static final Set<String> QUERIES =
      Set.of("range filter", "group by two strings", "twenty million groups", "top 10 of unsorted");

  @Override
  public String name() {
    return "rows";
  }

  @Override
  public boolean runsByDefault() {
    return false;
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path events = Datasets.events(bench);
    for (int rows : List.of(Datasets.EVENTS / 100, Datasets.EVENTS / 10, Datasets.EVENTS)) {
      String label = String.format(Locale.ROOT, ", %,d rows", rows);
      try (Engines engines = new Engines(bench)) {
        engines.attach(
            "events", rows == Datasets.EVENTS ? events : Tables.head(bench, events, rows));
        engines
            .race("LIMIT 10" + label, 0, random -> "SELECT * FROM events LIMIT 10")
            .agreement(Agreement.SAME_COUNT)
            .effort(0.5)
            .run();
        for (Query query : Query.all()) {
          if (QUERIES.contains(query.name())) {
            engines.race(query.name() + label, 0, query::sql).effort(0.5).rounds(5).run();
          }
        }
      }
    }
  }
}
