package dev.sluice.bench.hive;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Datasets;
import dev.sluice.bench.Race;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/** Scans of 5 million events as text, CSV, JSON and ORC. */
public final class FormatsBenchmark implements Benchmark {
  private static final int FILES = 2;
  private static final String DUCKDB_COLUMNS =
      "columns = {id: 'BIGINT', region: 'VARCHAR', device: 'INT', status: 'VARCHAR',"
          + " amount: 'DECIMAL(12,2)', event_date: 'DATE'}";

  @Override
  public String name() {
    return "formats";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path text = export(bench, "csv", "FORMAT csv, HEADER false");
    Path quoted = export(bench, "quoted", "FORMAT csv, HEADER false, FORCE_QUOTE *");
    Path json = export(bench, "json", "FORMAT json");
    try (Connection sluice = bench.sluice(bench.scratch());
        Connection duckdb = bench.duckdb()) {
      Bench.execute(
          sluice,
          "USE hive.bench",
          table("text", "ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE", text),
          table(
              "csv",
              "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' STORED AS TEXTFILE",
              quoted),
          table(
              "json",
              "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe' STORED AS TEXTFILE",
              json),
          "CREATE TABLE events_orc STORED AS ORC AS SELECT * FROM events_text");
      Bench.execute(
          duckdb,
          view("text", "read_csv", text, "auto_detect = false, header = false"),
          view("csv", "read_csv", quoted, "auto_detect = false, header = false"),
          view("json", "read_json", json, "format = 'newline_delimited'"));
      for (String format : List.of("text", "CSV", "JSON", "ORC")) {
        for (Map.Entry<String, Function<Random, String>> query : queries("events_" + format)) {
          Race race =
              bench.race(
                  query.getKey() + ", 5M events as " + format,
                  Contender.sql(sluice, query.getValue()));
          // DuckDB does not read ORC.
          (format.equals("ORC")
                  ? race
                  : race.against("DuckDB", Contender.sql(duckdb, query.getValue()), 0))
              .run();
        }
      }
    }
  }

  private static List<Map.Entry<String, Function<Random, String>>> queries(String table) {
    return List.of(
        Map.entry(
            "filter and sum",
            random ->
                "SELECT count(*), sum(amount) FROM "
                    + table
                    + " WHERE status = '"
                    + Datasets.status(random)
                    + "' AND device < "
                    + random.nextInt(2000, 3000)),
        Map.entry(
            "every column",
            random ->
                "SELECT region, status, sum(amount), max(device), min(event_date) FROM "
                    + table
                    + " WHERE id >= "
                    + random.nextInt(1000)
                    + " GROUP BY region, status"));
  }

  /** The first files of the events, as DuckDB writes them with some options. */
  private static Path export(Bench bench, String name, String options) throws Exception {
    Path events = Datasets.events(bench);
    return bench.dataset(
        "events-" + name,
        folder -> {
          try (Connection duckdb = bench.duckdb()) {
            for (int file = 0; file < FILES; file++) {
              Bench.execute(
                  duckdb,
                  "COPY (FROM "
                      + Bench.literal(events.resolve("part-0000" + file + ".parquet"))
                      + ") TO "
                      + Bench.literal(folder.resolve("part-" + file))
                      + " ("
                      + options
                      + ")");
            }
          }
        });
  }

  private static String table(String name, String format, Path folder) {
    return "CREATE EXTERNAL TABLE events_"
        + name
        + " ("
        + Datasets.EVENT_COLUMNS
        + ") "
        + format
        + " LOCATION "
        + Bench.literal(folder);
  }

  private static String view(String name, String reader, Path folder, String options) {
    return "CREATE VIEW events_"
        + name
        + " AS FROM "
        + reader
        + "("
        + Bench.literal(folder.resolve("*"))
        + ", "
        + DUCKDB_COLUMNS
        + ", "
        + options
        + ")";
  }
}
