package dev.sluice.bench.spark;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Datasets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Both sources run in one local session. Spark's is a view, so it lists its files once; Sluice
 * lists them each time.
 */
public final class SparkBenchmark implements Benchmark {
  @Override
  public String name() {
    return "spark";
  }

  @Override
  public List<String> classPath() throws IOException {
    return List.of(
        Files.readString(
            Path.of(System.getProperty("sluice.root"), "hosts/spark/target/spark-class-path.txt")),
        Path.of(System.getProperty("sluice.home"), "spark/sluice-spark.jar").toString());
  }

  @Override
  public List<String> jvmOptions() {
    return Stream.concat(
            Stream.of("-Xmx4g", "-Dslf4j.internal.verbosity=ERROR"),
            Stream.of("java.lang.invoke", "java.nio", "sun.nio.ch", "sun.util.calendar")
                .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED"))
        .toList();
  }

  @Override
  public void run(Bench bench) throws Exception {
    Races.run(bench);
  }

  /** Apart, so that only the benchmark's own JVM needs Spark's classes. */
  private record Races(Bench bench, SparkSession spark) {
    static void run(Bench bench) throws Exception {
      String catalog = "spark.sql.catalog.hive";
      try (SparkSession spark =
          SparkSession.builder()
              .master("local[*]")
              .config("spark.log.level", "ERROR")
              .config("spark.ui.enabled", false)
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.sql.warehouse.dir", bench.scratch().toString())
              .config(catalog, "dev.sluice.spark.SluiceCatalog")
              .config(catalog + ".plugins", bench.home().resolve("plugins").toString())
              .config(catalog + ".connector.name", "hive")
              .config(catalog + ".hive.warehouse.dir", bench.scratch().toString())
              .getOrCreate()) {
        spark.sql("CREATE NAMESPACE hive.bench");
        Races races = new Races(bench, spark);
        races.attach("files", "id BIGINT, file_id INT, name STRING", Datasets.files(bench));
        races.attach("events", Datasets.EVENT_COLUMNS, Datasets.events(bench));
        races.race(
            "Spark: count and sum, files", 2, random -> "SELECT count(*), sum(id) FROM %sfiles");
        races.race(
            "Spark: filter and sum, events",
            1,
            random ->
                "SELECT count(*), sum(amount) FROM %sevents WHERE device < "
                    + (2000 + random.nextInt(1000))
                    + " AND status = '"
                    + Datasets.status(random)
                    + "'");
        races.race(
            "Spark: group by region, events",
            0,
            random ->
                "SELECT region, count(*), sum(amount) FROM %sevents WHERE device <> "
                    + random.nextInt(5000)
                    + " GROUP BY region");
        races.race(
            "Spark: sum of an expression, events",
            0,
            random ->
                "SELECT sum(id * "
                    + random.nextInt(9)
                    + " + device + length(region)) FROM %sevents");
      }
    }

    private void attach(String name, String columns, Path folder) {
      spark.sql(
          "CREATE TABLE hive.bench."
              + name
              + " ("
              + columns
              + ") USING parquet LOCATION "
              + Bench.literal(folder));
      spark.read().parquet(folder.toString()).createOrReplaceTempView(name);
    }

    private void race(String work, double target, Function<Random, String> sql) throws Exception {
      bench
          .race(work, contender(sql, "hive.bench."))
          .against("Spark's Parquet", contender(sql, ""), target)
          .rounds(5)
          .run();
    }

    private Contender contender(Function<Random, String> sql, String namespace) {
      return literals -> {
        String text = sql.apply(literals).replace("%s", namespace);
        return () ->
            spark.sql(text).collectAsList().stream()
                .map(
                    row ->
                        IntStream.range(0, row.size())
                            .<@Nullable Object>mapToObj(row::get)
                            .toList())
                .toList();
      };
    }
  }
}
