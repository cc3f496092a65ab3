package dev.sluice.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.loader.TestPlugin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a plugin does in a call, one statement fails, under its name, and the others run. */
class FaultyPluginTest {
  /** Each call asks the test, through a system property, whether to give null. */
  private static final String SOURCE =
      """
      package acme;
      import dev.sluice.spi.data.Vector;
      import dev.sluice.spi.write.Write;
      import dev.sluice.spi.write.Writer;
      public class Provider implements ConnectorProvider {
        @SuppressWarnings("unchecked")
        static <T> T in(String call, T result) {
          return ((java.util.function.Predicate<String>) System.getProperties().get("acme.fault")).test(call) ? null : result;
        }
        public String name() { return "acme"; }
        public Connector create(ConnectorContext context) { return in("create", new Catalog()); }

        class Catalog implements Connector {
          public StatementScope begin(StatementContext context) { return in("begin", new Scope()); }
          public Split decodeSplit(byte[] bytes) { return () -> bytes; }
          public Scanner open(Split split, ScanRequest request, ScanContext context) { return in("open", new Rows()); }
          public Writer openWriter(byte[] handle, StatementContext context) { return in("openWriter", new Writing()); }
        }
        class Scope implements StatementScope, Table {
          public List<String> schemas() { return List.of("s"); }
          public List<String> tables(String schema) { return List.of("t"); }
          public Optional<Table> table(TableName name) { return in("table", Optional.of(this)); }
          public TableDefinition definition() {
            return in("definition", TableDefinition.of(new TableName("s", "t"), List.of(new Column("n", Type.BIGINT))));
          }
          public Scan scan(ScanRequest request, ScanContext context) {
            return in("scan", () -> in("splits", SplitSource.of(List.<Split>of(() -> new byte[0]))));
          }
          public Write beginInsert() { return in("beginInsert", new Writing()); }
          public void close() { in("closeScope", 0); }
        }
        class Rows implements Scanner, Batch {
          boolean read;
          public Optional<Batch> next() { return in("next", (read = !read) ? Optional.of(this) : Optional.empty()); }
          public int rowCount() { return 3; }
          public Vector load(int column, Selection rows) {
            return in("load", ConstantVector.of(Type.BIGINT, 2, in("size", 0) == null ? 99 : rows.size()));
          }
          public void close() { in("closeScanner", 0); }
        }
        class Writing implements Write, Writer {
          public byte[] handle() { return in("handle", new byte[0]); }
          public void append(LoadedBatch batch) { in("append", 0); }
          public byte[] finish() { return in("finish", new byte[0]); }
          public void commit(List<byte[]> fragments) { in("commit", 0); }
          public void abort() {}
          public void close() {}
        }
      }
      """;

  private static final String COPY = "INSERT INTO faulty.s.t SELECT n FROM faulty.s.t";

  @TempDir static Path plugins;

  private final Semaphore blocked = new Semaphore(0);
  private final Semaphore release = new Semaphore(0);
  private Connection connection;
  private Connection other;

  @BeforeAll
  static void install() throws IOException {
    TestPlugin.of(SOURCE).install(plugins, "acme");
    TestPlugin.answering("sound", "\"fine\"").install(plugins, "sound");
  }

  @BeforeEach
  void connect(@TempDir Path catalogs) throws IOException, SQLException {
    Files.writeString(catalogs.resolve("faulty.properties"), "connector.name=acme");
    Files.writeString(catalogs.resolve("sound.properties"), "connector.name=sound");
    String url = "jdbc:sluice:" + catalogs + "?plugins=" + plugins;
    connection = DriverManager.getConnection(url);
    other = DriverManager.getConnection(url);
  }

  @AfterEach
  void theSameCatalogServesTheNextStatement() throws SQLException {
    release.release();
    try (Connection first = connection;
        Connection second = other) {
      assertThat(answer(first, "SELECT sum(n) FROM faulty.s.t")).isEqualTo("6");
    }
  }

  @AfterAll
  static void disarm() {
    System.getProperties().remove("acme.fault");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "create",
        "begin",
        "table",
        "definition",
        "scan",
        "splits",
        "open",
        "next",
        "load",
        "closeScanner",
        "beginInsert",
        "handle",
        "openWriter",
        "append",
        "finish",
        "commit"
      })
  void anErrorNamesThePlugin(String call) throws SQLException {
    onceIn(
        call,
        () -> {
          throw new InternalError("pretended");
        });
    assertThat(failure()).hasMessageContainingAll("Plugin acme", "pretended");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "create",
        "begin",
        "table",
        "definition",
        "scan",
        "splits",
        "open",
        "next",
        "load",
        "beginInsert",
        "handle",
        "openWriter",
        "finish"
      })
  void aNullNamesThePlugin(String call) throws SQLException {
    onceIn(call, () -> {});
    assertThat(failure()).hasMessageContainingAll("Plugin acme", call + "() returned null");
  }

  @Test
  void aMalformedBatchNamesThePlugin() throws SQLException {
    onceIn("size", () -> {});
    assertThat(failure()).hasMessageContainingAll("Plugin acme", "99 values for 3 rows");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "create",
        "begin",
        "scan",
        "splits",
        "next",
        "closeScanner",
        "append",
        "commit",
        "closeScope"
      })
  void aCallThatNeverReturnsHoldsUpNoOneAndIsAbandoned(String call) throws Exception {
    onceIn(
        call,
        () -> {
          blocked.release();
          release.acquireUninterruptibly();
        });
    try (Statement statement = connection.createStatement()) {
      CompletableFuture<SQLException> failure =
          CompletableFuture.supplyAsync(
              () -> catchThrowableOfType(SQLException.class, () -> statement.execute(COPY)),
              task -> new Thread(task).start());
      blocked.acquire();
      assertThat(answer(other, "SHOW SCHEMAS FROM sound")).isEqualTo("fine");

      statement.cancel();
      assertThat((Throwable) failure.get())
          .hasMessageFindingMatch("(plugin acme|catalog faulty).* was abandoned");
    }
  }

  /** Makes the plugin's next call of a name run a fault, and then give null. */
  private static void onceIn(String call, Runnable fault) {
    AtomicReference<Runnable> armed = new AtomicReference<>(fault);
    Predicate<String> trap =
        reached -> {
          Runnable due = reached.equals(call) ? armed.getAndSet(null) : null;
          if (due != null) {
            due.run();
          }
          return due != null;
        };
    System.getProperties().put("acme.fault", trap);
  }

  private Throwable failure() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return catchThrowableOfType(SQLException.class, () -> statement.execute(COPY));
    }
  }

  private static String answer(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      assertThat(rows.next()).isTrue();
      return rows.getString(1);
    }
  }
}
