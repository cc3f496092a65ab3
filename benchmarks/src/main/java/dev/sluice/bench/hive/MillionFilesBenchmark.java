package dev.sluice.bench.hive;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Datasets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** From 10,000 to a million files in one directory, with a heap of 256 MB. */
public final class MillionFilesBenchmark implements Benchmark {
  private static final long ROWS = (long) Datasets.FILES * Datasets.ROWS_PER_FILE;

  @Override
  public String name() {
    return "million-files";
  }

  @Override
  public List<String> jvmOptions() {
    return List.of("-Xmx256m");
  }

  @Override
  public void run(Bench bench) throws Exception {
    try (Connection sluice = bench.sluice(bench.scratch())) {
      for (int copies : List.of(1, 10, 100)) {
        String table = "hive.bench.files" + copies;
        String label = ", " + Links.count(copies * Datasets.FILES) + " files, 256 MB heap";
        Bench.execute(
            sluice,
            "CREATE EXTERNAL TABLE %s STORED AS PARQUET LOCATION %s"
                .formatted(table, Bench.literal(Links.copies(bench, copies))));
        String limit = "SELECT * FROM " + table + " LIMIT 10";
        bench.race("LIMIT 10" + label, Contender.sql(sluice, unused -> limit)).effort(0.5).run();
        bench
            .race("count(*), sum(id)" + label, unused -> () -> checkedSum(sluice, table, copies))
            .rounds(copies == 100 ? 1 : 3)
            .effort(0.5)
            .run();
      }
    }
  }

  /** The ids of one copy are the numbers from 0, so the answer is known without a peer. */
  private static List<List<@Nullable Object>> checkedSum(
      Connection sluice, String table, int copies) throws SQLException {
    List<List<@Nullable Object>> rows =
        Contender.fetch(sluice, "SELECT count(*), sum(id) FROM " + table);
    if (!rows.equals(List.of(List.of(copies * ROWS, copies * ROWS * (ROWS - 1) / 2)))) {
      throw new IllegalStateException("Wrong answer for " + table + ": " + rows);
    }
    return rows;
  }
}
