package dev.sluice.compat.spark;

import static dev.sluice.compat.spark.Cluster.addCatalog;
import static dev.sluice.compat.spark.Cluster.plan;
import static dev.sluice.compat.spark.Cluster.rows;
import static dev.sluice.compat.spark.Cluster.spark;
import static dev.sluice.compat.spark.Cluster.sqlHost;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.loader.TestPlugin;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Cluster.class)
@Order(Integer.MAX_VALUE) // It leaves the cluster an executor short for a while.
class FailureTest {
  /**
   * Its scanner never finds a row. It reports to a port when it opens and closes, and with no port
   * reads a missing file.
   */
  private static final String PROBE =
      """
      package acme;
      import java.net.*;
      public class Provider implements ConnectorProvider, Connector, StatementScope, Table {
        static final Property<Integer> PORT = Property.integer("port", "A port.", 0, 65535).withDefault(0);
        int port;
        public String name() { return "probe"; }
        public List<Property<?>> catalogProperties() { return List.of(PORT, Property.string("pin", "A secret.").asSecret(), Property.string("password", "Another.").asSecret()); }
        public Connector create(ConnectorContext context) { Provider opened = new Provider(); opened.port = context.properties().get(PORT); return opened; }
        public StatementScope begin(StatementContext context) { return this; }
        public List<String> schemas() { return List.of("s"); }
        public List<String> tables(String schema) { return List.of("t"); }
        public Optional<Table> table(TableName name) { return Optional.of(this); }
        public TableDefinition definition() { return TableDefinition.of(new TableName("s", "t"), List.of(new Column("n", Type.INT))); }
        public Scan scan(ScanRequest request, ScanContext context) { return () -> SplitSource.of(List.of(decodeSplit(new byte[0]))); }
        public Split decodeSplit(byte[] bytes) { return () -> bytes; }
        public Scanner open(Split split, ScanRequest request, ScanContext context) throws IOException {
          if (port == 0) { throw new FileNotFoundException("/data/t"); }
          Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
          return new Scanner() {
            public Optional<Batch> next() { return Optional.of(new BatchBuilder(request.columns()).build()); }
            public void close() throws IOException { socket.getOutputStream().write(1); socket.close(); }
          };
        }
        public void close() {}
      }""";

  private static final Path PROBES = Cluster.FOLDER.resolve("probes");

  /** Ends its executor's JVM in the middle of a split, the first time. */
  private record KillsOnce(File marker) implements UDF1<Long, Long> {
    @Override
    public Long call(Long id) throws IOException {
      if (id == 70_000 && marker.createNewFile()) {
        Runtime.getRuntime().halt(137);
      }
      return id;
    }
  }

  @BeforeAll
  static void installProbe() throws IOException {
    TestPlugin.of(PROBE).install(PROBES, "probe");
  }

  @Test
  void killedExecutorAndConcurrentWritesChangeNothing() throws IOException {
    sqlHost.run(
        """
        CREATE TABLE olap.s.moving (id BIGINT NOT NULL, v BIGINT) UNIQUE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 4;
        INSERT INTO olap.s.moving SELECT number, 1 FROM numbers("number"="100000");
        UPDATE olap.s.moving SET v = 2 WHERE id < 1000""");
    File killed = Cluster.FOLDER.resolve("killed").toFile();
    spark.udf().register("kills_once", new KillsOnce(killed), DataTypes.LongType);
    Dataset<Row> query =
        spark.sql("SELECT count(*), sum(kills_once(id)), sum(v) FROM olap.s.moving");
    assertThat(query.queryExecution().executedPlan().toString()).contains("BatchScan");

    sqlHost.run(
        "DELETE FROM olap.s.moving WHERE id % 2 = 0; UPDATE olap.s.moving SET v = 10; ALTER TABLE olap.s.moving COMPACT");
    System.gc();
    assertThat(query.collectAsList().get(0).mkString("|")).isEqualTo("100000|4999950000|101000");
    assertThat(killed).exists();
    assertThat(rows("SELECT count(*), sum(v) FROM olap.s.moving")).containsExactly("50000|500000");
  }

  @Test
  void killedTaskClosesItsScanner() throws IOException {
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      addCatalog("endless", PROBES, "connector.name=probe", "port=" + listener.getLocalPort());
      CompletableFuture<?> job =
          CompletableFuture.runAsync(spark.sql("SELECT * FROM endless.s.t")::collectAsList);
      try (Socket scanner = listener.accept()) {
        spark.sparkContext().cancelAllJobs();
        assertThat(scanner.getInputStream().read()).isEqualTo(1);
      }
      assertThatThrownBy(job::join).hasMessageContaining("cancelled");
    }
  }

  @Test
  void executorSaysWhatToShipOrMount() {
    addCatalog(
        "unshipped", Path.of("").toAbsolutePath().relativize(PROBES), "connector.name=probe");
    assertThatThrownBy(() -> rows("SELECT * FROM unshipped.s.t"))
        .hasMessageContainingAll("executor ", "has no folder", "--archives");
    addCatalog("unmounted", PROBES, "connector.name=probe");
    assertThatThrownBy(() -> rows("SELECT * FROM unmounted.s.t"))
        .hasMessageContainingAll("/data/t", "executor ", "mount local folders");
  }

  @Test
  void secretsStayOutOfPlansAndTheUi() {
    addCatalog("hidden", PROBES, "connector.name=probe", "password=hunter2");
    assertThat(
            plan("SELECT * FROM hidden.s.t") + rows("DESCRIBE EXTENDED hidden.s.t") + rows("SET"))
        .contains("hidden.password")
        .doesNotContain("hunter2");
    addCatalog("shown", PROBES, "connector.name=probe", "pin=4711");
    assertThatThrownBy(() -> rows("SELECT * FROM shown.s.t"))
        .hasMessageContainingAll("shown.pin", "spark.redaction.regex")
        .hasMessageNotContaining("4711");
  }
}
