package dev.sluice.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.fixture.hive.HdfsServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The Hive plugin leaves out many jars that its libraries ask for. These are the paths that would
 * miss one, run with no class path but the distribution's.
 */
class HiveJarsTest {
  private static final String BZIP2_OF_7 = "QlpoOTFBWSZTWdf/nhsAAADIAAAQAIAgACEAgrF3JFOFCQ1/+eGw";

  @TempDir static Path scratch;
  static Unpacked unpacked;

  @TempDir Path catalogs;

  @BeforeAll
  static void unpack() throws Exception {
    unpacked = Unpacked.in(scratch, "tools");
  }

  @Test
  void everyCodecIsWrittenAndRead() throws Exception {
    List<String> clauses = new ArrayList<>();
    for (String codec : List.of("SNAPPY", "ZSTD", "GZIP", "LZ4_RAW")) {
      clauses.add(
          "STORED AS PARQUET TBLPROPERTIES ('parquet.compression' = '%s', 'parquet.bloom.filter.columns' = 'id')"
              .formatted(codec));
    }
    for (String codec : List.of("SNAPPY", "ZSTD", "ZLIB", "LZ4", "LZO", "BROTLI")) {
      clauses.add(
          "STORED AS ORC TBLPROPERTIES ('orc.compress' = '%s', 'orc.bloom.filter.columns' = 'id')"
              .formatted(codec));
    }
    clauses.add("ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'");
    clauses.add("ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'");
    assertTablesKeepTheirRows(clauses, "");
  }

  @Test
  void codecsThatOnlyOthersWriteAreRead() throws Exception {
    Path brotli = Files.createDirectory(catalogs.resolve("brotli"));
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement copy = duck.createStatement()) {
      copy.execute("COPY (SELECT 6 AS id) TO '" + brotli + "/a.parquet' (COMPRESSION brotli)");
    }
    Path bzip2 = Files.createDirectory(catalogs.resolve("bzip2"));
    Files.write(bzip2.resolve("a.bz2"), Base64.getDecoder().decode(BZIP2_OF_7));
    assertThat(
            run(
                "",
                """
                CREATE TABLE a STORED AS PARQUET LOCATION '%s';
                CREATE TABLE b (id INT) STORED AS TEXTFILE LOCATION '%s';
                SELECT a.id, b.id FROM a, b"""
                    .formatted(brotli, bzip2)))
        .isEqualTo("6,7\n");
  }

  @Test
  void hdfsIsReachedByNameServiceMountTableAndHttp() throws Exception {
    try (HdfsServer hdfs = new HdfsServer()) {
      StringBuilder site = new StringBuilder("<configuration>");
      Map.of(
              "dfs.nameservices", "cluster",
              "dfs.ha.namenodes.cluster", "down,up",
              "dfs.namenode.rpc-address.cluster.down", "127.0.0.1:1",
              "dfs.namenode.rpc-address.cluster.up", "127.0.0.1:" + hdfs.port(),
              "dfs.client.failover.proxy.provider.cluster",
                  "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider",
              "fs.viewfs.mounttable.view.link./mount", "hdfs://cluster/mounted")
          .forEach(
              (name, value) ->
                  site.append(
                      "<property><name>%s</name><value>%s</value></property>"
                          .formatted(name, value)));
      Files.writeString(catalogs.resolve("site.xml"), site + "</configuration>");
      assertTablesKeepTheirRows(
          List.of(
              "STORED AS PARQUET LOCATION 'hdfs://cluster/a'",
              "STORED AS ORC LOCATION 'viewfs://view/mount/b'",
              "STORED AS TEXTFILE LOCATION 'webhdfs://127.0.0.1:" + hdfs.httpPort() + "/c'"),
          "hive.config.resources=site.xml");
    }
  }

  private void assertTablesKeepTheirRows(List<String> clauses, String keys) throws Exception {
    StringBuilder script = new StringBuilder();
    for (int i = 0; i < clauses.size(); i++) {
      script.append(
          """
          CREATE TABLE t%s (id BIGINT, d DATE, amount DECIMAL(20,2), note STRING) %s;
          INSERT INTO t%1$s SELECT number, DATE '2024-01-31', 1.25, 'a' FROM numbers("number" = "5000");
          SELECT * FROM t%1$s WHERE id = 4321;
          """
              .formatted(i, clauses.get(i)));
    }
    assertThat(run(keys, script.toString()))
        .isEqualTo("4321,2024-01-31,1.25,a\n".repeat(clauses.size()));
  }

  private String run(String keys, String script) throws Exception {
    Files.writeString(
        catalogs.resolve("hive.properties"),
        "connector.name=hive\nhive.warehouse.dir=warehouse\n" + keys);
    Unpacked.Outcome outcome =
        unpacked.sluice(
            Map.of(),
            "sql",
            "--format=csv",
            "--catalogs=" + catalogs,
            "-e",
            "CREATE SCHEMA hive.s; USE hive.s; " + script);
    assertThat(outcome.err().lines()).allMatch(line -> line.endsWith(" starts empty."));
    return outcome.out();
  }
}
