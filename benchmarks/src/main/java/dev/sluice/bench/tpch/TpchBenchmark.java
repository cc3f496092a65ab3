package dev.sluice.bench.tpch;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Timing;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;

/** Races each query against DuckDB, at scale 1. */
public final class TpchBenchmark implements Benchmark {
  @Override
  public String name() {
    return "tpch";
  }

  @Override
  public void run(Bench bench) throws Exception {
    try (Connection sluice = bench.sluice(bench.scratch());
        Connection duckdb = bench.duckdb()) {
      Tpch.attach(
          bench.dataset("tpch", folder -> Tpch.generate(1, folder, duckdb)), sluice, duckdb);
      List<Double> ratios = new ArrayList<>();
      for (int number = 1; number <= Tpch.QUERIES; number++) {
        String query = Tpch.query(number);
        if (Contender.fetch(sluice, "EXPLAIN " + query).toString().contains("Nested loop")) {
          throw new IllegalStateException("Query " + number + " has a nested loop");
        }
        List<Timing> times =
            bench
                .race("TPC-H " + number, Contender.sql(sluice, literals -> query))
                .against("DuckDB", Contender.sql(duckdb, literals -> query), 0)
                .effort(0.3)
                .rounds(3)
                .run();
        if (!times.isEmpty()) {
          ratios.add(times.get(0).median() / times.get(1).median());
        }
      }
      if (ratios.size() == Tpch.QUERIES) {
        double mean = Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
        bench.note(
            "TPC-H, geometric mean", Timing.rounded(mean) + " times DuckDB's time (at most 5)");
      }
    }
  }
}
