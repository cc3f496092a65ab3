package dev.sluice.bench.olap;

import dev.sluice.bench.Agreement;
import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * The same work at one size and at ten times that. The larger is shown as the peer, so the
 * "speed-up" is how many times longer it takes: at most about 10, and about 1 for a LIMIT, one key
 * or one new row.
 */
public final class GrowthBenchmark implements Benchmark {
  private static final int ROWS = 1_000_000;
  private static final int BUCKETS = 100;
  private static final int LOADS = 10;
  private static final int SEGMENT_ROWS = 100;

  @Override
  public String name() {
    return "growth";
  }

  @Override
  public void run(Bench bench) throws Exception {
    try (Connection sluice = bench.sluice(bench.scratch())) {
      Bench.execute(sluice, "USE olap.bench");
      for (int scale : List.of(1, 10)) {
        load(sluice, "rows" + scale, 8, 1, scale * ROWS);
        load(sluice, "segments" + scale, scale * BUCKETS, LOADS, scale * BUCKETS * SEGMENT_ROWS);
      }
      Sizes sizes = new Sizes(bench, sluice);
      onTables(sizes, "a million rows", "rows", ROWS);
      onTables(sizes, "1,000 segments", "segments", BUCKETS * LOADS * SEGMENT_ROWS);
      for (int keys : List.of(100, 10_000)) {
        sizes.race(
            String.format(Locale.ROOT, "a lookup of %,d keys", keys),
            (scale, random) ->
                random
                    .ints((long) scale * keys, 0, 10 * ROWS)
                    .mapToObj(Integer::toString)
                    .collect(
                        Collectors.joining(
                            ",", "SELECT sum(amount) FROM rows10 WHERE id IN (", ")")));
      }
    }
  }

  private record Sizes(Bench bench, Connection sluice) {
    void race(String work, BiFunction<Integer, Random, String> sql) throws Exception {
      bench
          .race(work, Contender.sql(sluice, random -> sql.apply(1, random)))
          .against("ten times as many", Contender.sql(sluice, random -> sql.apply(10, random)), 0)
          .agreement(Agreement.SAME_COUNT)
          .effort(0.3)
          .run();
    }
  }

  private static void onTables(Sizes sizes, String size, String table, int rows) throws Exception {
    sizes.race(
        "filter and sum, " + size,
        (scale, random) ->
            "SELECT sum(amount) FROM "
                + table
                + scale
                + " WHERE amount < "
                + random.nextInt(400, 600));
    sizes.race(
        "LIMIT 10, " + size, (scale, random) -> "SELECT * FROM " + table + scale + " LIMIT 10");
    sizes.race(
        "one key, " + size,
        (scale, random) ->
            "SELECT * FROM " + table + scale + " WHERE id = " + random.nextInt(scale * rows));
    sizes.race(
        "one-row INSERT, " + size,
        (scale, random) ->
            "INSERT INTO " + table + scale + " VALUES (" + random.nextInt(scale * rows) + ", 1)");
  }

  /** Each load leaves a segment in every bucket, and their keys interleave. */
  private static void load(Connection sluice, String table, int buckets, int loads, int rowsPerLoad)
      throws SQLException {
    Bench.execute(
        sluice,
        String.format(
            Locale.ROOT,
            "CREATE TABLE %s (id BIGINT, amount BIGINT) UNIQUE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS %d PROPERTIES ('disable_auto_compaction' = 'true')",
            table,
            buckets));
    for (int load = 0; load < loads; load++) {
      Bench.execute(
          sluice,
          String.format(
              Locale.ROOT,
              "INSERT INTO %s SELECT number * %d + %d, number * 7919 %% 1000 FROM numbers('number' = '%d')",
              table,
              loads,
              load,
              rowsPerLoad));
    }
  }
}
