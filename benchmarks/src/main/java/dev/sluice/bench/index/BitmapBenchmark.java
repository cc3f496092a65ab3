package dev.sluice.bench.index;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Datasets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;

/** The events as an OLAP table with bitmap indexes, beside DuckDB's own storage. */
public final class BitmapBenchmark implements Benchmark {
  private static final int SETS = 8;
  private static final int MEMBERS = 100_000;

  @Override
  public String name() {
    return "bitmaps";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path folder = bench.scratch();
    try (Connection sluice = bench.sluice(folder);
        // A checkpointed file has dictionaries, so it filters strings faster than a table in
        // memory.
        Connection duckdb =
            DriverManager.getConnection(
                "jdbc:duckdb:" + bench.scratch().resolve("events.duckdb"))) {
      load(bench, sluice, duckdb);
      IndexBuild build =
          IndexBuild.of(
              folder,
              () -> {
                for (String column : List.of("region", "device", "status")) {
                  Bench.execute(
                      sluice,
                      "ALTER TABLE stored ADD INDEX by_"
                          + column
                          + " ("
                          + column
                          + ") USING BITMAP");
                }
              });
      bench.note("build three bitmap indexes, events", build.toString());
      for (String select : List.of("count(*)", "sum(amount)")) {
        boolean counts = select.equals("count(*)");
        String query = "SELECT " + select + " FROM stored WHERE ";
        Function<Random, String> compound =
            random ->
                query
                    + "(region = 'region"
                    + random.nextInt(200)
                    + "' OR device = "
                    + random.nextInt(5000)
                    + ") AND NOT status = '"
                    + Datasets.status(random)
                    + "'";
        bench
            .race("compound predicate, " + select + ", events", Contender.sql(sluice, compound))
            .against("DuckDB", Contender.sql(duckdb, compound), counts ? 20 : 0)
            .run();
        Function<Random, String> in =
            random ->
                query
                    + "id IN (SELECT members FROM id_sets WHERE set_id = "
                    + random.nextInt(SETS)
                    + ")";
        bench
            .race("id IN bitmap of 100,000, " + select + ", events", Contender.sql(sluice, in))
            .against("DuckDB", Contender.sql(duckdb, in), counts ? 2 : 0)
            .effort(2.5)
            .run();
      }
    }
  }

  /** In Sluice a row of {@code id_sets} is a bitmap, and in DuckDB it is one member. */
  private static void load(Bench bench, Connection sluice, Connection duckdb) throws Exception {
    Path members =
        bench.dataset(
            "members",
            folder ->
                Datasets.write(
                    bench,
                    folder,
                    SETS,
                    MEMBERS,
                    String.format(
                        Locale.ROOT,
                        "(i // %1$d)::INT AS set_id, (i %% %1$d * %2$d + hash(i) %% %2$d)::BIGINT AS members",
                        MEMBERS,
                        Datasets.EVENTS / MEMBERS)));
    Datasets.attach("events", Datasets.events(bench), sluice, duckdb);
    Datasets.attach("members", members, sluice, duckdb);
    Bench.execute(
        duckdb,
        "CREATE TABLE stored AS SELECT * FROM events ORDER BY id",
        "CREATE TABLE id_sets AS SELECT * FROM members",
        "CHECKPOINT");
    Bench.execute(
        sluice,
        "USE olap.bench",
        "CREATE TABLE stored ("
            + Datasets.EVENT_COLUMNS
            + ") DUPLICATE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 8",
        "INSERT INTO stored SELECT * FROM hive.bench.events",
        "ALTER TABLE stored COMPACT",
        "CREATE TABLE id_sets (set_id INT, members BITMAP) DUPLICATE KEY (set_id) DISTRIBUTED BY HASH (set_id) BUCKETS 1",
        "INSERT INTO id_sets SELECT set_id, bitmap_union(to_bitmap(members)) FROM hive.bench.members GROUP BY set_id");
  }
}
