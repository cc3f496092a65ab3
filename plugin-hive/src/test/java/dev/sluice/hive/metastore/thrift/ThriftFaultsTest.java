package dev.sluice.hive.metastore.thrift;

import static dev.sluice.hive.Failures.assertFails;
import static dev.sluice.hive.TestCatalog.filesIn;
import static dev.sluice.hive.TestCatalog.row;
import static dev.sluice.spi.SluiceException.Kind.EXTERNAL;
import static dev.sluice.spi.SluiceException.Kind.UNSUPPORTED;
import static dev.sluice.spi.SluiceException.Kind.USER_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.fixture.hive.MetastoreServer;
import dev.sluice.fixture.hive.TcpProxy;
import dev.sluice.hive.RawMetastore;
import dev.sluice.hive.TestCatalog;
import dev.sluice.spi.StatementScope;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThriftFaultsTest {
  @TempDir private Path base;
  private TcpProxy proxy;
  private TestCatalog catalog;

  @BeforeEach
  void open() throws IOException {
    proxy = new TcpProxy(MetastoreServer.shared().port());
    catalog =
        TestCatalog.in(
            base,
            "hive.metastore.uris",
            RawMetastore.uri(proxy.port()),
            "hive.metastore.retries",
            "1");
    catalog.create(catalog.define("t", "id int, p int", "p"));
    catalog.insert("t", List.of(row(1, 1), row(2, 2)));
  }

  @AfterEach
  void close() throws IOException {
    catalog.close();
    proxy.close();
  }

  @Test
  void readsShareAPooledConnection() throws IOException {
    int before = proxy.connections();
    for (int i = 0; i < 5; i++) {
      assertThat(catalog.rows("t")).hasSize(2);
    }
    assertThat(proxy.connections()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"get_partition_names, DROP", "get_partitions_by_names, CUT"})
  void brokenReadIsRepeatedAndThenFailsWithoutRows(String method, TcpProxy.Fault fault)
      throws IOException {
    // Fewer partitions would be fetched one by one.
    catalog.insert("t", List.of(row(7, 7), row(8, 8), row(9, 9)));
    proxy.spoil(method, fault, 1);
    assertThat(catalog.rows("t")).hasSize(5);
    proxy.spoil(method, fault, 2);
    assertFails(() -> catalog.rows("t"), EXTERNAL, "127.0.0.1:" + proxy.port(), "2 attempts");
    assertThat(catalog.rows("t")).hasSize(5);
  }

  @Test
  void stalledServerTimesOut() throws IOException {
    proxy.spoil("", TcpProxy.Fault.STALL, Integer.MAX_VALUE);
    try (TestCatalog impatient = connect("hive.metastore.timeout-ms", "50", proxy.port())) {
      assertFails(() -> impatient.exists("t"), EXTERNAL, "no reply within 50 ms");
    }
  }

  @Test
  void interruptionEndsAStalledCall() throws Exception {
    proxy.spoil("get_all_databases", TcpProxy.Fault.STALL, 1);
    CompletableFuture<Exception> failure = new CompletableFuture<>();
    Thread caller =
        new Thread(
            () -> {
              try {
                catalog.run(StatementScope::schemas);
                failure.complete(null);
              } catch (Exception e) {
                failure.complete(e);
              }
            });
    caller.start();
    proxy.awaitStall();
    caller.interrupt();
    assertThat(failure.get()).isInstanceOf(InterruptedIOException.class);
  }

  @Test
  void changeIsNeverSentTwice() {
    long before = proxy.requestsWith("create_table");
    proxy.spoil("create_table", TcpProxy.Fault.DROP, 1);
    assertFails(() -> catalog.create(catalog.define("u", "id int")), EXTERNAL, "may or may not");
    assertThat(proxy.requestsWith("create_table")).isEqualTo(before + 1);
  }

  @Test
  void insertThatCannotReachTheMetastoreTakesItsFilesBack() throws IOException {
    proxy.spoil("add_partitions", TcpProxy.Fault.DROP, 1);
    catalog.insert("t", List.of(row(3, 3)));
    assertThat(catalog.rows("t")).as("a lost reply is settled by looking").hasSize(3);

    List<String> files = filesIn(catalog.directory("t"));
    // Only a change makes a new connection, and so it alone fails.
    proxy.spoil("set_ugi", TcpProxy.Fault.DROP, Integer.MAX_VALUE);
    assertFails(() -> catalog.insert("t", List.of(row(4, 1), row(5, 5))), EXTERNAL, "metastore");
    assertThat(filesIn(catalog.directory("t"))).isEqualTo(files);
  }

  @Test
  void callsMoveOnToAServerThatAnswersAndStayThere() throws IOException {
    TcpProxy second = new TcpProxy(MetastoreServer.shared().port());
    try (TestCatalog both = connect("hive.metastore.retries", "0", second.port(), proxy.port())) {
      assertThat(both.rows("t")).hasSize(2);
      assertThat(second.connections()).isOne();
      second.close();
      both.insert("t", List.of(row(3, 3)));
      assertThat(both.rows("t")).hasSize(3);
    }
  }

  @Test
  void restartedServerIsFoundAgain() throws IOException {
    try (TestCatalog direct =
        connect("hive.metastore.retries", "1", MetastoreServer.shared().port())) {
      assertThat(direct.rows("t")).hasSize(2);
      MetastoreServer.shared().restart();
      direct.create(direct.define("u", "id int"));
      assertThat(direct.rows("t")).hasSize(2);
      assertThat(catalog.rows("t")).hasSize(2);
    }
  }

  @Test
  void serverThatWantsSaslIsRefusedByName() throws Exception {
    try (ServerSocket secured = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        TestCatalog refused = connect("hive.metastore.retries", "1", secured.getLocalPort())) {
      CompletableFuture<Void> served = CompletableFuture.runAsync(() -> refuseAsSaslDoes(secured));
      assertFails(() -> refused.exists("t"), UNSUPPORTED, "Kerberos", "SASL");
      served.get();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"localhost:9083", "http://localhost", "thrift://a:1,", "thrift://a b"})
  void malformedAddressIsNamed(String uris) {
    assertFails(
        () -> new TestCatalog(base, "s", Map.of("hive.metastore.uris", uris)),
        USER_ERROR,
        "thrift://HOST:PORT");
  }

  /** A SASL server answers a plain call with an error frame: status 4, a length and a text. */
  private static void refuseAsSaslDoes(ServerSocket server) {
    try (Socket client = server.accept()) {
      DataOutputStream out = new DataOutputStream(client.getOutputStream());
      out.write(ByteBuffer.allocate(7).put((byte) 4).putInt(2).put("no".getBytes(UTF_8)).array());
      client.getInputStream().readAllBytes();
    } catch (IOException e) {
      // The client hung up with the frame unread.
    }
  }

  private TestCatalog connect(String key, String value, int... ports) throws IOException {
    String uris = IntStream.of(ports).mapToObj(RawMetastore::uri).collect(Collectors.joining(", "));
    return new TestCatalog(base, catalog.schema(), Map.of("hive.metastore.uris", uris, key, value));
  }
}
