package dev.sluice.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The Parquet data that several benchmarks read. DuckDB writes it, with its default settings. */
public final class Datasets {
  public static final int FILES = 10_000;
  public static final int ROWS_PER_FILE = 100;
  public static final int EVENTS = 20_000_000;

  /** The columns of {@link #events}, for CREATE TABLE. */
  public static final String EVENT_COLUMNS =
      "id BIGINT, region STRING, device INT, status STRING, amount DECIMAL(12,2), event_date DATE";

  private static final int EVENT_FILES = 8;

  private Datasets() {}

  /** A folder of 10,000 files of 100 rows: {@code id BIGINT, file_id INT, name STRING}. */
  public static Path files(Bench bench) throws Exception {
    return bench.dataset(
        "files",
        folder ->
            write(
                bench,
                folder,
                FILES,
                ROWS_PER_FILE,
                "i AS id, (i // " + ROWS_PER_FILE + ")::INT AS file_id, 'name' || i AS name"));
  }

  /**
   * A folder of 20 million rows in 8 files. {@code id} ascends from 0. The others are unsorted:
   * {@code region0} to {@code region199}, devices 0 to 4999, the statuses of {@link #status},
   * amounts below 1,000, and the days of 2024.
   */
  public static Path events(Bench bench) throws Exception {
    return bench.dataset(
        "events",
        folder ->
            write(
                bench,
                folder,
                EVENT_FILES,
                EVENTS / EVENT_FILES,
                """
        i AS id,
        'region' || hash('region' || i) % 200 AS region,
        (hash('device' || i) % 5000)::INT AS device,
        ['ok', 'failed', 'pending', 'refunded'][(hash('status' || i) % 4)::INT + 1] AS status,
        ((hash('amount' || i) % 100000)::INT * 0.01)::DECIMAL(12,2) AS amount,
        DATE '2024-01-01' + (hash('date' || i) % 366)::INT AS event_date"""));
  }

  /** One of the four statuses of the events. */
  public static String status(Random random) {
    return List.of("ok", "failed", "pending", "refunded").get(random.nextInt(4));
  }

  /**
   * Makes a folder of Parquet files known to Sluice as {@code hive.bench.NAME}, and to DuckDB as
   * {@code NAME}.
   */
  public static void attach(String name, Path folder, Connection sluice, Connection duckdb)
      throws SQLException {
    Bench.execute(
        sluice,
        "CREATE EXTERNAL TABLE hive.bench."
            + name
            + " STORED AS PARQUET LOCATION "
            + Bench.literal(folder));
    Bench.execute(
        duckdb,
        "CREATE VIEW "
            + name
            + " AS SELECT * FROM read_parquet("
            + Bench.literal(folder.resolve("*.parquet"))
            + ")");
  }

  /** Writes Snappy Parquet files of DuckDB expressions over the row number {@code i}. */
  public static void write(Bench bench, Path folder, int files, long rowsPerFile, String columns)
      throws SQLException {
    write(bench, folder, files, rowsPerFile, columns, "snappy");
  }

  /** Writes Parquet files likewise, with another codec. */
  public static void write(
      Bench bench, Path folder, int files, long rowsPerFile, String columns, String codec)
      throws SQLException {
    try (Connection duckdb = bench.duckdb()) {
      for (int file = 0; file < files; file++) {
        Path path = folder.resolve(String.format(Locale.ROOT, "part-%05d.parquet", file));
        Bench.execute(
            duckdb,
            String.format(
                Locale.ROOT,
                "COPY (SELECT %s FROM range(%d, %d) t(i)) TO %s (FORMAT parquet, COMPRESSION %s)",
                columns,
                file * rowsPerFile,
                (file + 1) * rowsPerFile,
                Bench.literal(path),
                codec));
      }
    }
  }
}
