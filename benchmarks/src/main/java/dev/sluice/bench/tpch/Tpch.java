package dev.sluice.bench.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.sluice.bench.Bench;
import dev.sluice.bench.Datasets;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Collectors;

/** The tables and queries of TPC-H, for both engines. */
final class Tpch {
  static final int QUERIES = 22;

  private Tpch() {}

  /** Writes a folder of Snappy Parquet for each table, with money as DECIMAL(15,2). */
  static void generate(double scale, Path folder, Connection duckdb)
      throws IOException, SQLException {
    for (TpchTable<?> table : TpchTable.getTables()) {
      Path text = folder.resolve(table.getTableName() + ".tbl");
      try (BufferedWriter out = Files.newBufferedWriter(text)) {
        for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
          String line = row.toLine();
          out.append(line, 0, line.length() - 1).append('\n');
        }
      }
      String columns =
          table.getColumns().stream()
              .map(column -> column.getColumnName() + ": '" + type(column) + "'")
              .collect(Collectors.joining(", ", "{", "}"));
      Path file =
          Files.createDirectories(folder.resolve(table.getTableName())).resolve("data.parquet");
      Bench.execute(
          duckdb,
          "COPY (FROM read_csv("
              + Bench.literal(text)
              + ", delim = '|', auto_detect = false, columns = "
              + columns
              + ")) TO "
              + Bench.literal(file)
              + " (FORMAT parquet, COMPRESSION snappy)");
      Files.delete(text);
    }
  }

  static void attach(Path folder, Connection sluice, Connection duckdb) throws SQLException {
    for (TpchTable<?> table : TpchTable.getTables()) {
      Datasets.attach(table.getTableName(), folder.resolve(table.getTableName()), sluice, duckdb);
    }
    Bench.execute(sluice, "USE hive.bench");
  }

  /** A query by its number, from 1. The view of query 15 becomes a WITH clause. */
  static String query(int number) throws IOException {
    return Resources.toString(
            Resources.getResource(TpchTable.class, "queries/q" + number + ".sql"), UTF_8)
        .replaceFirst("--.*\n", "")
        .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
        .replace(";", "");
  }

  private static String type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case DOUBLE -> "DECIMAL(15,2)";
      case INTEGER, DATE, VARCHAR -> column.getType().getBase().name();
    };
  }
}
