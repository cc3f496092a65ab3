package dev.sluice.bench.spark;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Contender;
import dev.sluice.bench.Race;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Sluice and Spark's own Parquet source, in one local session. Spark's is a view, so it lists its
 * files once; Sluice lists them each time.
 */
final class Sources implements AutoCloseable {
  private static final Pattern TABLE = Pattern.compile("FROM (?=files|events|visits|wide)");

  private final Bench bench;
  private final SparkSession spark;

  Sources(Bench bench) throws IOException {
    this.bench = bench;
    String catalog = "spark.sql.catalog.hive";
    spark =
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
            .getOrCreate();
    spark.sql("CREATE NAMESPACE hive.bench");
  }

  void attach(String name, Path folder) {
    Dataset<Row> files = spark.read().parquet(folder.toString());
    files.createOrReplaceTempView(name);
    spark.sql(
        "CREATE TABLE hive.bench.%s (%s) USING parquet LOCATION %s"
            .formatted(name, files.schema().toDDL(), Bench.literal(folder)));
  }

  Race race(String work, double target, Function<Random, String> sql) {
    return bench
        .race("Spark: " + work, contender(sql, "hive.bench."))
        .against("Spark's Parquet", contender(sql, ""), target)
        .rounds(5);
  }

  /** A race to copy a table into a new one of Parquet. */
  Race copying(String work, String table) {
    return bench
        .race("Spark: " + work, copier(table, "hive.bench."))
        .against("Spark's Parquet", copier(table, ""), 0);
  }

  @Override
  public void close() {
    spark.stop();
  }

  private Contender copier(String table, String namespace) {
    Contender create =
        contender(
            random ->
                "CREATE TABLE " + namespace + "copied USING parquet AS SELECT * FROM " + table,
            namespace);
    return literals -> {
      spark.sql("DROP TABLE IF EXISTS " + namespace + "copied");
      return create.prepare(literals);
    };
  }

  private Contender contender(Function<Random, String> sql, String namespace) {
    return literals -> {
      String text = TABLE.matcher(sql.apply(literals)).replaceAll("$0" + namespace);
      return () ->
          spark.sql(text).collectAsList().stream()
              .map(
                  row ->
                      IntStream.range(0, row.size()).<@Nullable Object>mapToObj(row::get).toList())
              .toList();
    };
  }
}
