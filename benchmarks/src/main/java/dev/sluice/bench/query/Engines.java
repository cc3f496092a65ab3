package dev.sluice.bench.query;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Datasets;
import dev.sluice.bench.Race;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/** Sluice and DuckDB, set up to take the same SQL. */
final class Engines implements AutoCloseable {
  private final Bench bench;
  private final Path catalogs;
  private final Connection sluice;
  private final Connection duckdb;

  Engines(Bench bench) throws IOException, SQLException {
    this.bench = bench;
    catalogs = bench.scratch();
    sluice = bench.sluice(catalogs);
    duckdb = bench.duckdb();
    Bench.execute(sluice, "USE hive.bench");
  }

  static Engines on(Bench bench, Tables tables) throws IOException, SQLException {
    Engines engines = new Engines(bench);
    for (Map.Entry<String, Path> table : tables.folders().entrySet()) {
      engines.attach(table.getKey(), table.getValue());
    }
    return engines;
  }

  /** The folder of Sluice's catalog files, for another host to open. */
  Path catalogs() {
    return catalogs;
  }

  Connection sluice() {
    return sluice;
  }

  void attach(String table, Path folder) throws SQLException {
    Datasets.attach(table, folder, sluice, duckdb);
  }

  Race race(String work, double target, Function<Random, String> sql) {
    return race(work, target, Contender.sql(sluice, sql), sql);
  }

  /** A race of Sluice's own way of doing some work with DuckDB's SQL for it. */
  Race race(String work, double target, Contender ours, Function<Random, String> sql) {
    return bench.race(work, ours).against("DuckDB", Contender.sql(duckdb, sql), target);
  }

  @Override
  public void close() throws SQLException {
    try (duckdb) {
      sluice.close();
    }
  }
}
