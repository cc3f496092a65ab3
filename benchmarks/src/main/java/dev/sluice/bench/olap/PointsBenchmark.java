package dev.sluice.bench.olap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Timing;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lists of point keys on a million rows of 4 KB, loaded and queried in a heap of 1 GB. */
public final class PointsBenchmark implements Benchmark {
  private static final int ROWS = 1_000_000;
  private static final int INSERTS = 8;
  private static final int LEAST_KEYS_WITH_TARGET = 55;

  @Override
  public String name() {
    return "points";
  }

  @Override
  public List<String> jvmOptions() {
    return List.of("-Xmx1g");
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path peerFolder = bench.dataset("points-sqlite", PointsBenchmark::loadSqlite);
    Path folder = bench.scratch();
    try (Connection pruned = bench.sluice(folder);
        Connection unpruned = bench.sluice(folder);
        Connection sqlite = connect(peerFolder)) {
      Bench.execute(pruned, "USE olap.bench");
      Bench.execute(unpruned, "USE olap.bench", "SET enable_scan_key_bucket_prune = false");
      Bench.execute(sqlite, "PRAGMA mmap_size = 17179869184");
      long start = System.nanoTime();
      loadSluice(pruned);
      bench.note(
          "load points, 1 GB heap", Timing.rounded((System.nanoTime() - start) / 1e9) + " s");

      for (int keys : List.of(1000, 100, 55, 30, 9, 4, 1)) {
        if (keys >= LEAST_KEYS_WITH_TARGET) {
          warm(List.of(pruned, sqlite));
        }
        Function<Random, String> query =
            random ->
                random
                    .ints(0, ROWS)
                    .distinct()
                    .limit(keys)
                    .mapToObj(row -> "'" + address(row) + "'")
                    .collect(
                        Collectors.joining(
                            ",", "SELECT * FROM points WHERE address IN (", ") AND chain = 1"));
        bench
            .race(keys + (keys == 1 ? " key" : " keys") + ", points", Contender.sql(pruned, query))
            .against("SQLite", Contender.sql(sqlite, query), keys >= LEAST_KEYS_WITH_TARGET ? 1 : 0)
            .against("pruning off", Contender.sql(unpruned, query), 0)
            .effort(keys >= LEAST_KEYS_WITH_TARGET ? 1 : 0.25)
            .run();
      }
    }
  }

  /**
   * Random keys alone never bring SQLite's 4.6 GB file into memory, and it would race from disk.
   */
  private static void warm(List<Connection> engines) throws SQLException {
    for (Connection engine : engines) {
      Contender.fetch(engine, "SELECT count(*) FROM points WHERE payload > '8' AND address > 'a'");
    }
  }

  private static void loadSluice(Connection sluice) throws SQLException {
    Bench.execute(
        sluice,
        """
        CREATE TABLE points (address VARCHAR(80) NOT NULL, chain INT NOT NULL, payload STRING)
        UNIQUE KEY (address) DISTRIBUTED BY HASH (address) BUCKETS 128
        PROPERTIES ("disable_auto_compaction" = "true")""");
    for (int first = 0; first < ROWS; first += ROWS / INSERTS) {
      Bench.execute(
          sluice,
          String.format(
              Locale.ROOT,
              """
          INSERT INTO points
          SELECT concat('address', lpad(CAST(i AS STRING), 9, '0')), i %% 3, repeat(sha2(CAST(i AS STRING), 256), 64)
          FROM (SELECT number + %d AS i FROM numbers("number" = "%d"))""",
              first,
              ROWS / INSERTS));
    }
  }

  private static void loadSqlite(Path folder) throws SQLException, NoSuchAlgorithmException {
    MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
    try (Connection sqlite = connect(folder)) {
      Bench.execute(
          sqlite,
          "PRAGMA journal_mode = OFF",
          "CREATE TABLE points (address TEXT NOT NULL PRIMARY KEY, chain INT NOT NULL, payload TEXT)");
      sqlite.setAutoCommit(false);
      try (PreparedStatement insert =
          sqlite.prepareStatement("INSERT INTO points VALUES (?, ?, ?)")) {
        for (int row = 0; row < ROWS; row++) {
          insert.setString(1, address(row));
          insert.setInt(2, row % 3);
          insert.setString(
              3,
              HexFormat.of()
                  .formatHex(sha256.digest(Integer.toString(row).getBytes(UTF_8)))
                  .repeat(64));
          insert.execute();
        }
      }
      sqlite.commit();
    }
  }

  private static Connection connect(Path folder) throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("points.db"));
  }

  private static String address(int row) {
    return "address" + Integer.toString(1_000_000_000 + row).substring(1);
  }
}
