package dev.sluice.bench.host;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Datasets;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Short statements on an idle engine, and while another connection scans a large table without
 * pause.
 */
public final class BesideScanBenchmark implements Benchmark {
  private static final int KEYS = 5_000_000;

  @Override
  public String name() {
    return "beside";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path folder = bench.scratch();
    try (Connection quick = bench.sluice(folder);
        Connection scanning = bench.sluice(folder);
        Connection duckdb = bench.duckdb()) {
      Datasets.attach("events", Datasets.events(bench), quick, duckdb);
      Datasets.attach("files", Datasets.files(bench), quick, duckdb);
      Bench.execute(
          quick,
          "CREATE TABLE olap.bench.events DUPLICATE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 8 AS SELECT * FROM hive.bench.events WHERE id < "
              + KEYS);
      Contender lookup =
          Contender.sql(
              quick,
              random -> "SELECT * FROM olap.bench.events WHERE id = " + random.nextInt(KEYS));
      Contender limit = Contender.sql(quick, random -> "SELECT * FROM hive.bench.files LIMIT 10");
      race(bench, "idle", lookup, limit);
      for (String catalog : List.of("hive", "olap")) {
        AtomicBoolean done = new AtomicBoolean();
        FutureTask<Boolean> scans =
            new FutureTask<>(
                () -> {
                  while (!done.get()) {
                    Contender.fetch(
                        scanning,
                        "SELECT region, count(DISTINCT device), sum(amount) FROM "
                            + catalog
                            + ".bench.events GROUP BY region");
                  }
                  return true;
                });
        new Thread(scans).start();
        try {
          race(bench, "beside a full " + catalog + " scan", lookup, limit);
        } finally {
          done.set(true);
          scans.get();
        }
      }
    }
  }

  private static void race(Bench bench, String state, Contender lookup, Contender limit)
      throws Exception {
    bench.race("point lookup, " + state, lookup).effort(0.5).run();
    bench.race("LIMIT 10, files, " + state, limit).effort(0.5).run();
  }
}
