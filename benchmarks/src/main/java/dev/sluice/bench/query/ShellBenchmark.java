package dev.sluice.bench.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.bench.Agreement;
import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Each {@link Query} through the pipes of a running {@code sluice sql}, beside DuckDB's JDBC
 * driver. The output is text, so only its rows are counted.
 */
public final class ShellBenchmark implements Benchmark {
  @Override
  public String name() {
    return "shell";
  }

  @Override
  public boolean runsByDefault() {
    return false;
  }

  @Override
  public void run(Bench bench) throws Exception {
    for (Tables tables : Tables.bothSizes(bench)) {
      try (Engines engines = Engines.on(bench, tables);
          Shell shell = Shell.start(bench, engines)) {
        shell.fetch("USE hive.bench");
        for (Query query : Query.all()) {
          Contender sluice =
              literals -> {
                String sql = query.sql(literals);
                return () -> shell.fetch(sql);
              };
          engines
              .race("shell: " + query.name() + tables.label(), 0.5, sluice, query::sql)
              .agreement(Agreement.SAME_COUNT)
              .effort(0.5)
              .rounds(5)
              .run();
        }
      }
    }
  }

  private record Shell(BufferedWriter input, BufferedReader output) implements AutoCloseable {
    private static final String END = "end of the result";

    static Shell start(Bench bench, Engines engines) throws IOException {
      Process process =
          new ProcessBuilder(
                  bench.home().resolve("bin/sluice").toString(),
                  "sql",
                  "--format=csv",
                  "--catalogs=" + engines.catalogs())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      return new Shell(process.outputWriter(UTF_8), process.inputReader(UTF_8));
    }

    List<List<@Nullable Object>> fetch(String sql) throws IOException {
      input.write(sql + "; SELECT '" + END + "';\n");
      input.flush();
      List<List<@Nullable Object>> rows = new ArrayList<>();
      for (String line = output.readLine(); !END.equals(line); line = output.readLine()) {
        if (line == null) {
          throw new EOFException("sluice sql has ended");
        }
        rows.add(List.of(line));
      }
      return rows;
    }

    @Override
    public void close() throws IOException {
      try (output) {
        input.close();
      }
    }
  }
}
