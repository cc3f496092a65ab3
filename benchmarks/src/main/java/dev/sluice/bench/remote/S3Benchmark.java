package dev.sluice.bench.remote;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Datasets;
import dev.sluice.fixture.FaultProxy;
import dev.sluice.fixture.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;

/**
 * Hive tables in S3 with 20 ms added to each request, beside Sluice on the same files on a local
 * disk.
 */
public final class S3Benchmark implements Benchmark {
  private static final Duration LATENCY = Duration.ofMillis(20);
  private static final int SMALL_FILES = 1000;

  @Override
  public String name() {
    return "s3";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path folder = bench.scratch();
    Path cache = bench.scratch();
    Path small = bench.scratch();
    Datasets.write(
        bench, small, SMALL_FILES, Datasets.ROWS_PER_FILE, "i AS id, 'name' || i AS name");
    try (S3Server server = new S3Server();
        FaultProxy proxy = server.proxy()) {
      List<String> catalog =
          new ArrayList<>(List.of("connector.name=hive", "hive.warehouse.dir=warehouse"));
      proxy.properties().forEach((key, value) -> catalog.add(key + "=" + value));
      Files.write(folder.resolve("hive.properties"), catalog);
      try (Connection sluice =
          DriverManager.getConnection(
              "jdbc:sluice:"
                  + folder
                  + "?plugins="
                  + bench.home().resolve("plugins")
                  + "&file_cache_dir="
                  + cache)) {
        Bench.execute(sluice, "CREATE SCHEMA hive.bench", "USE hive.bench");
        attach(sluice, server, "events", Datasets.events(bench));
        attach(sluice, server, "files", small);
        proxy.delay(LATENCY);
        race(
            bench,
            sluice,
            cache,
            "filter and sum, events",
            (random, place) ->
                "SELECT sum(amount) FROM events_"
                    + place
                    + " WHERE status = '"
                    + Datasets.status(random)
                    + "'");
        race(
            bench,
            sluice,
            cache,
            "count and sum, 1,000 files",
            (random, place) -> "SELECT count(*), sum(id) FROM files_" + place);
        race(
            bench,
            sluice,
            cache,
            "LIMIT 10, 1,000 files",
            (random, place) ->
                "SELECT count(*) FROM (SELECT * FROM files_"
                    + place
                    + " WHERE id >= 0 LIMIT 10) t");
      }
    }
  }

  private static void attach(Connection sluice, S3Server server, String name, Path files)
      throws IOException, SQLException {
    server.putAll(name, files);
    Bench.execute(
        sluice,
        "CREATE EXTERNAL TABLE "
            + name
            + "_local STORED AS PARQUET LOCATION "
            + Bench.literal(files),
        "CREATE EXTERNAL TABLE "
            + name
            + "_s3 STORED AS PARQUET LOCATION '"
            + S3Server.uri(name)
            + "'");
  }

  private static void race(
      Bench bench,
      Connection sluice,
      Path cache,
      String work,
      BiFunction<Random, String, String> query)
      throws Exception {
    Contender local = Contender.sql(sluice, random -> query.apply(random, "local"));
    Contender cached = Contender.sql(sluice, random -> query.apply(random, "s3"));
    Contender cold =
        random -> {
          MoreFiles.deleteDirectoryContents(cache, RecursiveDeleteOption.ALLOW_INSECURE);
          return cached.prepare(random);
        };
    bench.race("S3 cold, " + work, cold).against("Sluice, local files", local, 0).rounds(5).run();
    bench
        .race("S3 cached, " + work, cached)
        .against("Sluice, local files", local, 0)
        .effort(0.5)
        .run();
  }
}
