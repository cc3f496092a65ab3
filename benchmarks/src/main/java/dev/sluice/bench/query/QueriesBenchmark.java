package dev.sluice.bench.query;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;

/** Each {@link Query} through JDBC, where it should take at most twice DuckDB's time. */
public final class QueriesBenchmark implements Benchmark {
  @Override
  public String name() {
    return "queries";
  }

  @Override
  public boolean runsByDefault() {
    return false;
  }

  @Override
  public void run(Bench bench) throws Exception {
    for (Tables tables : Tables.bothSizes(bench)) {
      try (Engines engines = Engines.on(bench, tables)) {
        for (Query query : Query.all()) {
          engines.race(query.name() + tables.label(), 0.5, query::sql).effort(0.5).rounds(5).run();
        }
      }
    }
  }
}
