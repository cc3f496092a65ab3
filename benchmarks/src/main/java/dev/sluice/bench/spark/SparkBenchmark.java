package dev.sluice.bench.spark;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Datasets;

/** The two headline scans inside Spark. */
public final class SparkBenchmark extends InSpark {
  @Override
  public String name() {
    return "spark";
  }

  @Override
  public void run(Bench bench) throws Exception {
    try (Sources sources = new Sources(bench)) {
      sources.attach("files", Datasets.files(bench));
      sources.attach("events", Datasets.events(bench));
      sources
          .race("count and sum, files", 2, random -> "SELECT count(*), sum(id) FROM files")
          .run();
      sources
          .race(
              "filter and sum, events",
              1,
              random ->
                  "SELECT count(*), sum(amount) FROM events WHERE device < %s AND status = '%s'"
                      .formatted(random.nextInt(2000, 3000), Datasets.status(random)))
          .run();
    }
  }
}
