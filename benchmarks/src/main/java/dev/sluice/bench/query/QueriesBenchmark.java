package dev.sluice.bench.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Datasets;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Many kinds of query on one table, each of which should take at most twice DuckDB's time. They are
 * listed in {@code queries.txt}, and run on 20 million rows and on 1,000.
 */
public final class QueriesBenchmark implements Benchmark {
  private static final int SMALL_ROWS = 1000;
  private static final int FILES = 8;
  private static final int WIDE_COLUMNS = 200;
  private static final int LISTED_KEYS = 10_000;
  private static final Pattern CHOICE = Pattern.compile("\\{(\\d+)\\.\\.(\\d+)}|\\{keys}");

  private static final String VISITS =
      """
      i AS id,
      (hash('user' || i) % 2000000)::BIGINT AS user_id,
      'https://example.com/' || ['news', 'shop', 'help', 'blog'][(hash('part' || i) % 4)::INT + 1]
        || '/' || hash('page' || i) % 1000000 || '?from=' || hash('from' || i) % 100 AS url,
      CASE WHEN hash('c' || i) % 5 > 0 THEN 'country' || hash('country' || i) % 60 END AS country,
      CASE WHEN hash('s' || i) % 3 > 0 THEN (hash('score' || i) % 1000000) / 1000.0 END AS score,
      make_timestamp(1704067200000000 + i * 1500000 + (hash('at' || i) % 1000000)::BIGINT) AS seen_at,
      {'width': (hash('width' || i) % 4000)::INT, 'system': 'system' || hash('system' || i) % 12} AS screen,
      range((hash('tags' || i) % 4)::BIGINT) AS tags""";

  @Override
  public String name() {
    return "queries";
  }

  @Override
  public boolean runsByDefault() {
    return false;
  }

  @Override
  public void run(Bench bench) throws Exception {
    String wide =
        IntStream.range(0, WIDE_COLUMNS)
            .mapToObj(
                column ->
                    "(hash(i * 1000 + "
                        + column
                        + ") % "
                        + (10 << (column % 12))
                        + ")::INT AS c"
                        + column)
            .collect(Collectors.joining(", "));
    Map<String, Path> tables = new LinkedHashMap<>();
    tables.put("events", Datasets.events(bench));
    tables.put(
        "visits",
        bench.dataset(
            "visits",
            folder ->
                Datasets.write(bench, folder, FILES, Datasets.EVENTS / FILES, VISITS, "zstd")));
    tables.put(
        "wide",
        bench.dataset("wide", folder -> Datasets.write(bench, folder, FILES, 125_000, wide)));
    raceAll(bench, tables, "");
    for (Map.Entry<String, Path> table : tables.entrySet()) {
      table.setValue(head(bench, table.getValue()));
    }
    raceAll(bench, tables, ", 1,000 rows");
  }

  private static Path head(Bench bench, Path table) throws IOException, SQLException {
    Path folder = bench.scratch();
    try (Connection duckdb = bench.duckdb()) {
      Bench.execute(
          duckdb,
          "COPY (FROM "
              + Bench.literal(table.resolve("*.parquet"))
              + " LIMIT "
              + SMALL_ROWS
              + ") TO "
              + Bench.literal(folder.resolve("head.parquet")));
    }
    return folder;
  }

  private static void raceAll(Bench bench, Map<String, Path> tables, String suffix)
      throws Exception {
    try (Engines engines = new Engines(bench)) {
      for (Map.Entry<String, Path> table : tables.entrySet()) {
        engines.attach(table.getKey(), table.getValue());
      }
      for (String line :
          Resources.readLines(
              Resources.getResource(QueriesBenchmark.class, "queries.txt"), UTF_8)) {
        if (!line.startsWith("#")) {
          String[] parts = line.split(" \\| ", 2);
          engines
              .race(parts[0] + suffix, 0.5, random -> fill(parts[1], random))
              .effort(0.25)
              .rounds(5)
              .run();
        }
      }
    }
  }

  private static String fill(String template, Random random) {
    return CHOICE
        .matcher(template)
        .replaceAll(
            choice ->
                choice.group(1) == null
                    ? random
                        .ints(LISTED_KEYS, 0, 2_000_000)
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining(", "))
                    : Integer.toString(
                        random.nextInt(
                            Integer.parseInt(choice.group(1)),
                            Integer.parseInt(choice.group(2)) + 1)));
  }
}
