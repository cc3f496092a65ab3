package dev.sluice.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.loader.TestPlugin;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reloads the real Hive plugin under one engine, with its pools and plan cache kept warm. */
class HiveReloadTest {
  private static final int RELOADS = 50;
  private static final List<String> FORMATS =
      List.of(
          "PARQUET TBLPROPERTIES ('parquet.compression' = 'zstd')",
          "PARQUET TBLPROPERTIES ('parquet.compression' = 'snappy')",
          "ORC",
          "TEXTFILE");

  @TempDir Path directory;

  private Connection connect() throws IOException, SQLException {
    Path site =
        Files.writeString(
            directory.resolve("core-site.xml"),
            """
            <configuration>
              <property><name>fs.viewfs.mounttable.local.link./data</name><value>%s</value></property>
              <property><name>ipc.client.connect.max.retries</name><value>0</value></property>
            </configuration>
            """
                .formatted(Files.createDirectory(directory.resolve("mounted")).toUri()));
    Files.writeString(
        directory.resolve("hive.properties"),
        "connector.name=hive\nhive.warehouse.dir=warehouse\nhive.config.resources="
            + site.getFileName());
    return DriverManager.getConnection(
        "jdbc:sluice:"
            + directory
            + "?plugins="
            + Checkout.ROOT.resolve("plugin-hive/target/plugins"));
  }

  @Test
  void oldLoadersAreCollectedAfterFiftyReloads() throws Exception {
    try (ServerSocket nameNode = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Connection connection = connect();
        Statement sql = connection.createStatement()) {
      hangUpOnEveryone(nameNode);
      sql.execute("CREATE SCHEMA hive.s");
      for (int i = 0; i < FORMATS.size(); i++) {
        sql.execute(
            "CREATE TABLE hive.s.t" + i + " (n BIGINT, word STRING) STORED AS " + FORMATS.get(i));
      }
      sql.execute(
          "CREATE EXTERNAL TABLE hive.s.t4 (n BIGINT, word STRING) STORED AS TEXTFILE LOCATION 'viewfs://local/data/t4'");

      for (int round = 0; round < RELOADS; round++) {
        // Each round uses one codec or file system for the first time in its class loader.
        String table = "hive.s.t" + round % 5;
        sql.execute("INSERT INTO " + table + " VALUES (1, 'a'), (2, 'b')");
        assertThat(number(sql, "SELECT sum(n) FROM " + table + " WHERE word <> 'c'"))
            .isEqualTo(3L * (round / 5 + 1));
        if (round == RELOADS / 2) {
          // The HDFS client adds a shutdown hook before it finds that the server is no use.
          String location = "hdfs://127.0.0.1:" + nameNode.getLocalPort() + "/t";
          assertThatThrownBy(
                  () ->
                      sql.execute(
                          "CREATE EXTERNAL TABLE hive.s.remote STORED AS PARQUET LOCATION '"
                              + location
                              + "'"))
              .hasMessageContaining("127.0.0.1");
        }
        sql.execute("RELOAD PLUGIN hive");
      }

      assertThat(liveLoaders()).as("the one that serves").hasSize(1);
      assertThat(number(sql, "SELECT count(*) FROM hive.s.t0")).isEqualTo(20);
    }
  }

  @Test
  void aRunningScanSurvivesAReloadAndItsJarsBeingOverwritten() throws Exception {
    Path plugins = directory.resolve("plugins");
    Path jar = TestPlugin.template().install(plugins, "acme").resolve("acme.jar");
    Files.writeString(
        directory.resolve("acme.properties"), "connector.name=acme\nacme.rows=1000000");
    try (Connection connection =
            DriverManager.getConnection("jdbc:sluice:" + directory + "?plugins=" + plugins);
        Statement running = connection.createStatement();
        Statement other = connection.createStatement();
        ResultSet rows =
            running.executeQuery("SELECT n, square, parity FROM acme.example.numbers")) {
      assertThat(rows.next()).isTrue();
      long sum = rows.getLong(1);

      Files.writeString(jar, "half of a new jar");
      assertThatThrownBy(() -> other.execute("RELOAD PLUGIN acme"))
          .hasMessageContaining("nothing has changed");
      TestPlugin.answering(
              "acme",
              "\"second\"",
              "public List<Property<?>> catalogProperties() { return List.of(Property.string(\"acme.rows\", \"\")); }")
          .writeTo(jar);
      other.execute("RELOAD PLUGIN acme");
      try (ResultSet schemas = other.executeQuery("SHOW SCHEMAS FROM acme")) {
        assertThat(schemas.next()).isTrue();
        assertThat(schemas.getString(1)).isEqualTo("second");
      }

      while (rows.next()) {
        sum += rows.getLong(1);
      }
      assertThat(sum).isEqualTo(LongStream.range(0, 1_000_000).sum());
    }
  }

  private static long number(Statement sql, String query) throws SQLException {
    try (ResultSet rows = sql.executeQuery(query)) {
      assertThat(rows.next()).isTrue();
      return rows.getLong(1);
    }
  }

  private static void hangUpOnEveryone(ServerSocket server) {
    Future<?> unused =
        CompletableFuture.runAsync(
            () -> {
              try {
                while (true) {
                  server.accept().close();
                }
              } catch (IOException closed) {
                // The test is over.
              }
            },
            task -> new Thread(task).start());
  }

  /** The Hive class loaders that the JVM itself still knows of, after full collections. */
  private static List<String> liveLoaders() throws JMException {
    // Java 17 remembers the last record whose methods it linked, so it is given one of the test's.
    record Latest(Object part) {}
    assertThat(new Latest("a"))
        .hasSameHashCodeAs(new Latest("a"))
        .isEqualTo(new Latest("a"))
        .hasToString("Latest[part=a]");
    List<String> live = List.of();
    for (int i = 0; i < 20 && live.size() != 1; i++) {
      System.gc();
      String tree =
          (String)
              ManagementFactory.getPlatformMBeanServer()
                  .invoke(
                      new ObjectName("com.sun.management:type=DiagnosticCommand"),
                      "vmClassloaders",
                      new Object[] {new String[] {"fold=false"}},
                      new String[] {String[].class.getName()});
      live =
          Pattern.compile("hive#\\d+").matcher(tree).results().map(found -> found.group()).toList();
    }
    return live;
  }
}
