package dev.sluice.bench.query;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Datasets;

/** The two headline scans of 20 million rows of Parquet. */
public final class EventsBenchmark implements Benchmark {
  @Override
  public String name() {
    return "events";
  }

  @Override
  public void run(Bench bench) throws Exception {
    try (Engines engines = new Engines(bench)) {
      engines.attach("events", Datasets.events(bench));
      engines
          .race(
              "filter and sum, events as Parquet",
              1,
              random ->
                  "SELECT count(*), sum(amount) FROM events WHERE status = '"
                      + Datasets.status(random)
                      + "' AND device < "
                      + random.nextInt(2000, 3000))
          .effort(2.5)
          .run();
      engines
          .race(
              "group by region, events as Parquet",
              1,
              random ->
                  "SELECT region, count(*), sum(amount) FROM events WHERE id >= "
                      + random.nextInt(1000)
                      + " GROUP BY region")
          .effort(2.5)
          .run();
    }
  }
}
