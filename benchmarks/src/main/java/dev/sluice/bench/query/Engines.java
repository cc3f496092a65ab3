package dev.sluice.bench.query;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Datasets;
import dev.sluice.bench.Race;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Random;
import java.util.function.Function;

/** Sluice and DuckDB, set up to take the same SQL. */
final class Engines implements AutoCloseable {
  private final Bench bench;
  private final Connection sluice;
  private final Connection duckdb;

  Engines(Bench bench) throws IOException, SQLException {
    this.bench = bench;
    sluice = bench.sluice(bench.scratch());
    duckdb = bench.duckdb();
    Bench.execute(sluice, "USE hive.bench");
  }

  void attach(String table, Path folder) throws SQLException {
    Datasets.attach(table, folder, sluice, duckdb);
  }

  Race race(String work, double target, Function<Random, String> sql) {
    return bench
        .race(work, Contender.sql(sluice, sql))
        .against("DuckDB", Contender.sql(duckdb, sql), target);
  }

  @Override
  public void close() throws SQLException {
    try (duckdb) {
      sluice.close();
    }
  }
}
