package dev.sluice.bench.query;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Datasets;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The folders of Parquet that each {@link Query} reads, by table name.
 *
 * @param label what to add to the name of a race on them
 */
public record Tables(String label, Map<String, Path> folders) {
  private static final int FILES = 8;
  private static final int WIDE_COLUMNS = 200;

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

  /** The whole tables, and then their first 1,000 rows. */
  public static List<Tables> bothSizes(Bench bench) throws Exception {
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
    Map<String, Path> heads = new LinkedHashMap<>();
    for (Map.Entry<String, Path> table : tables.entrySet()) {
      heads.put(table.getKey(), head(bench, table.getValue(), 1000));
    }
    return List.of(new Tables("", tables), new Tables(", 1,000 rows", heads));
  }

  /** A folder with a table's first rows in one file. */
  static Path head(Bench bench, Path table, int rows) throws IOException, SQLException {
    Path folder = bench.scratch();
    try (Connection duckdb = bench.duckdb()) {
      Bench.execute(
          duckdb,
          "COPY (FROM %s LIMIT %s) TO %s"
              .formatted(
                  Bench.literal(table.resolve("*.parquet")),
                  rows,
                  Bench.literal(folder.resolve("head.parquet"))));
    }
    return folder;
  }
}
