package dev.sluice.bench.query;

import dev.sluice.bench.Agreement;
import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Datasets;
import java.nio.file.Path;
import java.util.List;

/** CREATE TABLE AS SELECT into Parquet, beside DuckDB's COPY. */
public final class WritesBenchmark implements Benchmark {
  @Override
  public String name() {
    return "writes";
  }

  @Override
  public boolean runsByDefault() {
    return false;
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path events = Datasets.events(bench);
    for (boolean small : List.of(false, true)) {
      try (Engines engines = new Engines(bench)) {
        engines.attach("events", small ? Tables.head(bench, events, 1000) : events);
        for (String codec : List.of("snappy", "zstd")) {
          String create =
              "CREATE TABLE copied STORED AS PARQUET TBLPROPERTIES ('parquet.compression' = '%s') AS SELECT * FROM events"
                  .formatted(codec);
          String copy =
              "COPY events TO %s (FORMAT parquet, COMPRESSION %s)"
                  .formatted(Bench.literal(bench.scratch().resolve("copied.parquet")), codec);
          Contender sluice =
              literals -> {
                Bench.execute(engines.sluice(), "DROP TABLE IF EXISTS copied");
                return () -> Contender.fetch(engines.sluice(), create);
              };
          engines
              .race(
                  "CTAS of events, " + codec + (small ? ", 1,000 rows" : ""),
                  0,
                  sluice,
                  literals -> copy)
              .agreement(Agreement.NONE)
              .rounds(3)
              .run();
        }
      }
    }
  }
}
