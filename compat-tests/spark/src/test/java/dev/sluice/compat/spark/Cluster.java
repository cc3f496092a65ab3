package dev.sluice.compat.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.fixture.hive.MetastoreServer;
import dev.sluice.loader.TestPlugin;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A driver, two executors in JVMs of their own, a real metastore and the SQL host, shared by all
 * tests. The catalogs are {@code hive}, {@code olap}, and the template's {@code acme}, which
 * reaches the executors in an archive.
 */
final class Cluster implements BeforeAllCallback {
  static final Path HOME = Path.of(System.getProperty("sluice.home"));
  static final Path FOLDER = Path.of("target", "cluster-" + UUID.randomUUID()).toAbsolutePath();

  static SparkSession spark;
  static SqlHost sqlHost;

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    if (spark == null) {
      start();
      AutoCloseable stop =
          () -> {
            sqlHost.close();
            spark.stop();
            org.apache.commons.io.FileUtils.deleteDirectory(FOLDER.toFile());
          };
      context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).put(Cluster.class, stop);
    }
  }

  /** Adds a catalog to the Spark session, from lines like those of a catalog file. */
  static void addCatalog(String name, Object plugins, String... lines) {
    String prefix = "spark.sql.catalog." + name;
    spark.conf().set(prefix, "dev.sluice.spark.SluiceCatalog");
    spark.conf().set(prefix + ".plugins", plugins.toString());
    for (String line : lines) {
      spark
          .conf()
          .set(
              prefix + "." + line.substring(0, line.indexOf('=')),
              line.substring(line.indexOf('=') + 1));
    }
  }

  /** Spark's rows, in order, each as its values joined by bars. */
  static List<String> rows(String sql) {
    return spark.sql(sql).collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  static void assertSameAsSqlHost(String sql) throws IOException {
    assertSameAsSqlHost(spark.sql(sql), sql);
  }

  static void assertSameAsSqlHost(Dataset<Row> query, String hostSql) throws IOException {
    assertThat(normal(json(query))).as(hostSql).isEqualTo(normal(sqlHost.run(hostSql)));
  }

  /** Runs a query of one table, and gives its scan's metrics. */
  static Map<String, Long> metrics(String sql) {
    Dataset<Row> query = spark.sql(sql);
    query.collectAsList();
    return metrics(query, 0);
  }

  /** The metrics of one of the scans of a query that has run. */
  static Map<String, Long> metrics(Dataset<Row> query, int scan) {
    BatchScanExec node =
        (BatchScanExec) query.queryExecution().executedPlan().collectLeaves().apply(scan);
    Map<String, Long> values =
        new HashMap<>(Map.of("tasks", (long) node.inputRDD().getNumPartitions()));
    CollectionConverters.asJava(node.metrics())
        .forEach((name, metric) -> values.put(name, metric.value()));
    return values;
  }

  static String plan(String sql) {
    return spark.sql(sql).queryExecution().executedPlan().toString();
  }

  private static void start() throws IOException {
    CompletableFuture<MetastoreServer> metastore =
        CompletableFuture.supplyAsync(MetastoreServer::shared);
    Path plugins = FOLDER.resolve("plugins");
    Path archive = FOLDER.resolve("acme.zip");
    Path jar = TestPlugin.template().install(plugins, "acme").resolve("acme.jar");
    try (FileSystem zip = FileSystems.newFileSystem(archive, Map.of("create", "true"))) {
      Files.copy(jar, Files.createDirectories(zip.getPath("plugins/acme")).resolve("acme.jar"));
    }
    Files.writeString(Path.of(System.getenv("SPARK_HOME"), "RELEASE"), "");
    spark =
        SparkSession.builder()
            .master("local-cluster[2,1,1024]")
            .config("spark.jars", HOME.resolve("spark/sluice-spark.jar").toString())
            .config("spark.archives", archive.toUri() + "#shipped")
            .config(
                "spark.executor.extraClassPath", TestPlugin.locationOf(Cluster.class).toString())
            .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
            .config("spark.executorEnv.SPARK_SCALA_VERSION", "2.13")
            .config("spark.scheduler.minRegisteredResourcesRatio", "1")
            .config("spark.cores.max", 2)
            .config("spark.task.maxFailures", 2)
            .config("spark.ui.enabled", false)
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.warehouse.dir", FOLDER.resolve("spark-warehouse").toString())
            .getOrCreate();
    for (String name : List.of("hive", "olap")) {
      Files.createSymbolicLink(plugins.resolve(name), HOME.resolve("plugins").resolve(name));
    }
    addToBoth(
        "hive",
        HOME.resolve("plugins"),
        "hive.warehouse.dir=" + FOLDER.resolve("warehouse"),
        "hive.metastore.uris=" + metastore.join().uri());
    addToBoth("olap", HOME.resolve("plugins"), "olap.data.dir=" + FOLDER.resolve("olap"));
    addToBoth("acme", "shipped/plugins", "acme.rows=25000");
    sqlHost = new SqlHost(FOLDER, plugins);
    spark.sql("CREATE NAMESPACE hive.s");
    spark.sql("CREATE NAMESPACE olap.s");
  }

  private static void addToBoth(String name, Object plugins, String... keys) throws IOException {
    List<String> lines =
        Stream.concat(Stream.of("connector.name=" + name), Stream.of(keys)).toList();
    Files.write(FOLDER.resolve(name + ".properties"), lines);
    addCatalog(name, plugins, lines.toArray(String[]::new));
  }

  private static List<String> json(Dataset<Row> query) {
    return query
        .selectExpr("to_json(struct(*), map('ignoreNullFields', 'false'))")
        .collectAsList()
        .stream()
        .map(row -> row.getString(0))
        .toList();
  }

  /** Rows as sorted text without their labels, which the two engines make up differently. */
  private static List<String> normal(List<String> rows) throws IOException {
    List<String> texts = new ArrayList<>();
    for (String row : rows) {
      texts.add(
          JSON.readTree(row)
              .valueStream()
              .map(
                  value ->
                      value.isNumber()
                          ? value.decimalValue().stripTrailingZeros().toPlainString()
                          : value.toString())
              .toList()
              .toString());
    }
    Collections.sort(texts);
    return texts;
  }
}
