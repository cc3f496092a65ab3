package dev.sluice.sql.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.fixture.hive.HdfsServer;
import dev.sluice.fixture.hive.MetastoreServer;
import dev.sluice.sql.testing.SqlFixture;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged plugin, in its own class loader, against a real metastore and HDFS. */
class HiveServersTest {
  @Test
  void pluginThatUsedThriftAndHdfsIsCollectedAfterAReload(@TempDir Path directory)
      throws Exception {
    CompletableFuture<HdfsServer> hdfs = CompletableFuture.supplyAsync(HdfsServer::shared);
    try (SqlFixture sql = SqlFixture.in(directory)) {
      sql.catalog(
          "lake",
          "connector.name=hive",
          "hive.metastore.uris=" + MetastoreServer.shared().uri(),
          "hive.warehouse.dir=" + hdfs.get().newDirectory());
      writeAndRead(sql, "lake.old");
      WeakReference<ClassLoader> plugin = pluginLoader();

      sql.execute("RELOAD PLUGIN hive");
      // The JDK remembers the last record class that it linked, until it links another.
      writeAndRead(sql, "lake.reloaded");
      for (int round = 0; round < 20 && plugin.get() != null; round++) {
        System.gc();
      }
      assertThat(plugin.get()).isNull();
    }
  }

  private static void writeAndRead(SqlFixture sql, String schema) {
    sql.execute("CREATE SCHEMA " + schema, "USE " + schema);
    for (String format : List.of("PARQUET", "ORC", "TEXTFILE")) {
      sql.execute(
          "CREATE TABLE t_%s PARTITIONED BY (p) STORED AS %s AS".formatted(format, format)
              + " SELECT number AS n, number % 2 AS p FROM numbers(\"number\"=\"100\")");
      assertThat(sql.number("SELECT sum(n) FROM t_" + format + " WHERE p = 1")).isEqualTo(2500);
    }
  }

  private static WeakReference<ClassLoader> pluginLoader() {
    return new WeakReference<>(
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().equals("sluice-hadoop"))
            .findFirst()
            .orElseThrow()
            .getContextClassLoader());
  }
}
