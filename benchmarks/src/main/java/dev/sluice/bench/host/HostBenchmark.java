package dev.sluice.bench.host;

import dev.sluice.bench.Agreement;
import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Datasets;
import dev.sluice.cli.output.Format;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.sql.engine.Engine;
import dev.sluice.sql.engine.Session;
import dev.sluice.sql.parser.CommandParser;
import dev.sluice.sql.parser.ParsedStatement;
import dev.sluice.sql.statement.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Statements a second, start-up, and a million rows out through JDBC, CSV and JSON. */
public final class HostBenchmark implements Benchmark {
  private static final int ROWS = 1_000_000;
  private static final String COLUMNS =
      """
      i AS id, 'name' || hash(i) % 100000 AS name, 'region' || hash(i + 1) % 200 AS region,
      (hash(i + 2) % 5000)::INT AS device, ((hash(i + 3) % 100000)::INT * 0.01)::DECIMAL(12,2) AS amount,
      DATE '2024-01-01' + (hash(i + 4) % 366)::INT AS day""";

  /** Public for {@link ServiceLoader}. */
  public HostBenchmark() {}

  @Override
  public String name() {
    return "host";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Duration time = Duration.ofMillis(4 * Long.getLong("sluice.bench.millis", 2000));
    long rate = new StatementRate(bench.scratch()).measure(time);
    bench.note("statements a second, empty scanner, 50 threads", rate + " (target 18000)");

    Path data =
        bench.dataset("host", folder -> Datasets.write(bench, folder, 2, ROWS / 2, COLUMNS));
    Path catalogs = bench.scratch();
    try (Connection sluice = bench.sluice(catalogs);
        Connection duckdb = bench.duckdb();
        Engine engine = new Engine(catalogs, bench.home().resolve("plugins"))) {
      Datasets.attach("sales", data, sluice, duckdb);
      Bench.execute(sluice, "USE hive.bench");
      bench
          .race("fetch a million rows through JDBC", literals -> () -> fetch(sluice))
          .against("DuckDB", literals -> () -> fetch(duckdb), 0.5)
          .run();
      Session session = engine.session("bench", PropertyValues.DEFAULTS);
      Path file = bench.scratch().resolve("rows");
      for (Format format : List.of(Format.CSV, Format.JSON)) {
        String copy =
            "COPY (FROM sales) TO "
                + Bench.literal(file)
                + (format == Format.CSV ? " (FORMAT csv, HEADER false)" : " (FORMAT json)");
        bench
            .race(
                "a million rows to a " + format + " file",
                literals -> () -> print(session, format, file))
            .against("DuckDB", literals -> () -> Contender.fetch(duckdb, copy), 0.5)
            .agreement(Agreement.NONE)
            .run();
      }
    }
    startUp(bench, catalogs);
  }

  /** Reads every value with its typed getter, and gives a sum that the engines must agree on. */
  private static List<List<@Nullable Object>> fetch(Connection connection) throws SQLException {
    long sum = 0;
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT * FROM sales")) {
      while (rows.next()) {
        sum += rows.getLong(1) + rows.getString(2).length() + rows.getString(3).length();
        sum += rows.getInt(4) + rows.getBigDecimal(5).longValue();
        sum += rows.getObject(6, LocalDate.class).getDayOfMonth();
      }
    }
    return List.of(List.of(sum));
  }

  private static List<List<@Nullable Object>> print(Session session, Format format, Path file)
      throws IOException {
    ParsedStatement statement = CommandParser.parse("SELECT * FROM hive.bench.sales");
    try (Run run = Run.begin(session, statement);
        OutputStream out = Files.newOutputStream(file)) {
      run.execute(List.of());
      format.printer(false).print(statement.command(), run, out);
    }
    return List.of();
  }

  private static void startUp(Bench bench, Path catalogs) throws Exception {
    String[] query = {
      "sql", "--catalogs=" + catalogs, "-e", "SELECT * FROM hive.bench.sales LIMIT 10"
    };
    launch(bench, "on", "warm-up");
    for (String sharing : List.of("on", "off")) {
      bench
          .race(
              "sluice sql -e of a LIMIT 10, whole process, class-data sharing " + sharing,
              literals -> () -> launch(bench, sharing, query))
          .effort(0)
          .rounds(5)
          .run();
    }
  }

  private static List<List<@Nullable Object>> launch(
      Bench bench, String sharing, String... arguments) throws IOException, InterruptedException {
    ProcessBuilder process =
        new ProcessBuilder(bench.home().resolve("bin/sluice").toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    process.command().addAll(List.of(arguments));
    process.environment().put("SLUICE_CDS", sharing);
    if (process.start().waitFor() != 0) {
      throw new IOException(process.command() + " failed");
    }
    return List.of();
  }
}
