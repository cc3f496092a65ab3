package dev.sluice.bench.spark;

import dev.sluice.bench.Bench;
import dev.sluice.bench.query.Query;
import dev.sluice.bench.query.Tables;

/** Each {@link Query} inside Spark, and a write. */
public final class SparkQueriesBenchmark extends InSpark {
  @Override
  public String name() {
    return "spark-queries";
  }

  @Override
  public boolean runsByDefault() {
    return false;
  }

  @Override
  public void run(Bench bench) throws Exception {
    for (Tables tables : Tables.bothSizes(bench)) {
      try (Sources sources = new Sources(bench)) {
        tables.folders().forEach(sources::attach);
        for (Query query : Query.all()) {
          // Spark counts subscripts from 0, and fails past the end.
          sources
              .race(
                  query.name() + tables.label(),
                  0,
                  random -> query.sql(random).replace("tags[2]", "get(tags, 1)"))
              .effort(0.25)
              .rounds(3)
              .run();
        }
        sources.copying("CTAS of events" + tables.label(), "events").effort(0.25).rounds(3).run();
      }
    }
  }
}
