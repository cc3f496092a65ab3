package dev.sluice.bench.hive;

import dev.sluice.bench.Agreement;
import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Datasets;
import dev.sluice.bench.Race;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;

/** 10,000 files of 100 rows, in a plain table and in one partition. */
public final class FilesBenchmark implements Benchmark {
  @Override
  public String name() {
    return "files";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path files = Datasets.files(bench);
    try (Connection sluice = bench.sluice(bench.scratch());
        Connection duckdb = bench.duckdb()) {
      Datasets.attach("files", files, sluice, duckdb);
      Bench.execute(
          sluice,
          "USE hive.bench",
          Links.createPartitioned("one_partition", "INT", files),
          "ALTER TABLE one_partition ADD PARTITION (p = 1) LOCATION " + Bench.literal(files));
      Bench.execute(duckdb, "CREATE VIEW one_partition AS SELECT *, 1 AS p FROM files");
      for (String table : List.of("files", "one_partition")) {
        String label = table.equals("files") ? ", files" : ", files as one partition";
        double effort = table.equals("files") ? 1 : 0.5;
        String limit = "SELECT * FROM " + table + " LIMIT 10";
        race(bench, "EXPLAIN ... LIMIT 10" + label, "EXPLAIN " + limit, sluice, duckdb, 50)
            .agreement(Agreement.NONE)
            .effort(effort)
            .run();
        race(bench, "SELECT * ... LIMIT 10" + label, limit, sluice, duckdb, 25)
            .agreement(Agreement.SAME_COUNT)
            .effort(effort)
            .run();
        String sum = "SELECT count(*), sum(id) FROM " + table;
        race(bench, "count(*), sum(id)" + label, sum, sluice, duckdb, 2).effort(effort).run();
      }
    }
  }

  private static Race race(
      Bench bench, String work, String sql, Connection sluice, Connection duckdb, double target) {
    return bench
        .race(work, Contender.sql(sluice, unused -> sql))
        .against("DuckDB", Contender.sql(duckdb, unused -> sql), target);
  }
}
