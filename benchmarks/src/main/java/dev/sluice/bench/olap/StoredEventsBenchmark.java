package dev.sluice.bench.olap;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Datasets;
import dev.sluice.bench.Race;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The events loaded into an OLAP table, scanned and changed, beside a DuckDB file, in a heap of 1
 * GB.
 */
public final class StoredEventsBenchmark implements Benchmark {
  @Override
  public String name() {
    return "olap";
  }

  @Override
  public List<String> jvmOptions() {
    return List.of("-Xmx1g");
  }

  @Override
  public void run(Bench bench) throws Exception {
    try (Connection sluice = bench.sluice(bench.scratch());
        Connection duckdb =
            DriverManager.getConnection(
                "jdbc:duckdb:" + bench.scratch().resolve("events.duckdb"))) {
      Datasets.attach("events", Datasets.events(bench), sluice, duckdb);
      Bench.execute(sluice, "USE olap.bench");
      String create = "CREATE TABLE stored DUPLICATE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 8";
      String query = " AS SELECT * FROM hive.bench.events";
      Contender theirs = load(duckdb, "CREATE TABLE stored AS SELECT * FROM events ORDER BY id");
      // Background compaction after a timed load would take a core during DuckDB's turn.
      Contender ours =
          load(sluice, create + " PROPERTIES ('disable_auto_compaction' = 'true')" + query);
      if (bench
          .race("load events into an OLAP table", ours)
          .against("DuckDB", theirs, 0.5)
          .effort(0)
          .rounds(3)
          .run()
          .isEmpty()) {
        theirs.prepare(new Random()).call();
      }
      Bench.execute(
          sluice, "DROP TABLE IF EXISTS stored", create + query, "ALTER TABLE stored COMPACT");
      Bench.execute(duckdb, "CHECKPOINT");
      Pair engines = new Pair(bench, sluice, duckdb);
      scan(engines);
      write(engines);
    }
  }

  private record Pair(Bench bench, Connection sluice, Connection duckdb) {
    Race race(String work, double target, Function<Random, String> sql) {
      return bench
          .race(work, Contender.sql(sluice, sql))
          .against("DuckDB", Contender.sql(duckdb, sql), target);
    }
  }

  private static void scan(Pair engines) throws Exception {
    engines
        .race(
            "filter and sum, events as an OLAP table",
            1,
            random ->
                "SELECT count(*), sum(amount) FROM stored WHERE status = '"
                    + Datasets.status(random)
                    + "' AND device < "
                    + random.nextInt(2000, 3000))
        .run();
    engines
        .race(
            "group by region, events as an OLAP table",
            1,
            random ->
                "SELECT region, count(*), sum(amount) FROM stored WHERE id >= "
                    + random.nextInt(1000)
                    + " GROUP BY region")
        .run();
    engines
        .race(
            "one row by key, events as an OLAP table",
            0,
            random -> "SELECT * FROM stored WHERE id = " + random.nextInt(Datasets.EVENTS))
        .effort(0.25)
        .run();
    engines
        .race(
            "10,000 keys, events as an OLAP table",
            0,
            random ->
                random
                    .ints(10_000, 0, Datasets.EVENTS)
                    .mapToObj(Integer::toString)
                    .collect(
                        Collectors.joining(
                            ",", "SELECT sum(amount) FROM stored WHERE id IN (", ")")))
        .effort(0.5)
        .run();
  }

  /** Both engines sync each statement to disk before it returns. */
  private static void write(Pair engines) throws Exception {
    engines
        .race(
            "one-row INSERT, events as an OLAP table",
            0.5,
            random ->
                "INSERT INTO stored VALUES ("
                    + (Datasets.EVENTS + random.nextInt(Datasets.EVENTS))
                    + ", 'region1', 7, 'ok', 1.50, DATE '2024-05-01')")
        .effort(2.5)
        .run();
    engines
        .race(
            "UPDATE of one row, events as an OLAP table",
            0.5,
            random ->
                "UPDATE stored SET amount = amount + 1 WHERE id = "
                    + random.nextInt(Datasets.EVENTS))
        .effort(2.5)
        .run();
    engines
        .race(
            "UPDATE of 4,000 scattered rows, events as an OLAP table",
            0,
            random ->
                "UPDATE stored SET amount = amount + 1 WHERE device = " + random.nextInt(5000))
        .effort(0.5)
        .run();
  }

  private static Contender load(Connection connection, String create) {
    return random -> {
      Bench.execute(connection, "DROP TABLE IF EXISTS stored");
      return () -> {
        Bench.execute(connection, create);
        return Contender.fetch(connection, "SELECT count(*) FROM stored");
      };
    };
  }
}
