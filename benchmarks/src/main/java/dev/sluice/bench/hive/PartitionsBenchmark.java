package dev.sluice.bench.hive;

import dev.sluice.bench.Agreement;
import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Timing;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/** 10,000 and 100,000 partitions of one small file each, in the embedded metastore. */
public final class PartitionsBenchmark implements Benchmark {
  @Override
  public String name() {
    return "partitions";
  }

  @Override
  public void run(Bench bench) throws Exception {
    try (Connection sluice = bench.sluice(bench.scratch());
        Connection duckdb = bench.duckdb()) {
      Bench.execute(sluice, "USE hive.bench");
      for (int count : List.of(10_000, 100_000)) {
        Path folder = Links.partitions(bench, count);
        String table = "t" + count;
        String label = ", " + Links.count(count) + " partitions";
        Bench.execute(sluice, Links.createPartitioned(table, "INT", folder));
        long start = System.nanoTime();
        Bench.execute(sluice, "MSCK REPAIR TABLE " + table);
        bench.note(
            "MSCK REPAIR" + label, Timing.rounded((System.nanoTime() - start) / 1e6) + " ms");
        Bench.execute(
            duckdb,
            "CREATE VIEW %s AS SELECT * FROM read_parquet(%s, hive_partitioning = true)"
                .formatted(table, Bench.literal(folder.resolve("*/*.parquet"))));
        String sum = "SELECT count(*), sum(id) FROM " + table;
        Map<String, Function<Random, String>> queries = new LinkedHashMap<>();
        queries.put("LIMIT 10", unused -> "SELECT * FROM " + table + " LIMIT 10");
        queries.put("one partition", random -> sum + " WHERE p = " + random.nextInt(count));
        queries.put("count(*), sum(id)", unused -> sum);
        for (Map.Entry<String, Function<Random, String>> query : queries.entrySet()) {
          bench
              .race(query.getKey() + label, Contender.sql(sluice, query.getValue()))
              .against("DuckDB", Contender.sql(duckdb, query.getValue()), 0)
              .agreement(
                  query.getKey().startsWith("LIMIT") ? Agreement.SAME_COUNT : Agreement.SAME_ROWS)
              .rounds(count > 10_000 ? 1 : 3)
              .effort(0.5)
              .run();
        }
      }
    }
  }
}
