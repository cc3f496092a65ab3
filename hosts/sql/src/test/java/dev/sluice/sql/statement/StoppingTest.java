package dev.sluice.sql.statement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.ConnectorProvider;
import dev.sluice.sql.testing.SqlFixture;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way of stopping a statement frees what it holds, whatever its plugin is doing. */
class StoppingTest {
  @TempDir static Path directory;
  static SqlFixture sql;
  Statement statement;

  @BeforeAll
  static void install() throws IOException {
    Path folder = Files.createDirectories(directory.resolve("plugins/stuck"));
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Sluice-Api-Version", "15.0");
    Path classes = SqlFixture.root().resolve("hosts/sql/target/test-classes");
    try (JarOutputStream jar =
            new JarOutputStream(Files.newOutputStream(folder.resolve("stuck.jar")), manifest);
        DirectoryStream<Path> files =
            Files.newDirectoryStream(
                classes.resolve("dev/sluice/sql/statement"), "StuckProvider*")) {
      jar.putNextEntry(new JarEntry("META-INF/services/" + ConnectorProvider.class.getName()));
      jar.write(StuckProvider.class.getName().getBytes(UTF_8));
      for (Path file : files) {
        jar.putNextEntry(new JarEntry(classes.relativize(file).toString()));
        Files.copy(file, jar);
      }
    }
    sql = SqlFixture.in(directory);
    sql.catalog("stuck", "connector.name=stuck");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @BeforeEach
  void resetLatches() throws SQLException {
    for (String name : List.of("entered", "release", "scopeClosed", "scannerClosed")) {
      System.getProperties().put("stuck." + name, new CountDownLatch(1));
    }
    statement = sql.connection().createStatement();
  }

  @AfterEach
  void statementEndsAndTheSessionLivesOn() throws Exception {
    StuckProvider.latch("release").countDown();
    StuckProvider.latch("scopeClosed").await();
    try (Statement again = statement;
        ResultSet result = again.executeQuery("SELECT 1")) {
      assertThat(result.next()).isTrue();
    }
  }

  private SQLException cancelled(String text) throws Exception {
    CompletableFuture<SQLException> failure =
        CompletableFuture.supplyAsync(
            () -> {
              try {
                throw new AssertionError("It was not stopped: " + statement.execute(text));
              } catch (SQLException e) {
                assertThat(Thread.currentThread().isInterrupted()).isFalse();
                return e;
              }
            });
    StuckProvider.latch("entered").await();
    statement.cancel();
    assertThat(failure.get().getSQLState()).isEqualTo("57014");
    return failure.get();
  }

  @Test
  void cancelStopsAnEndlessScan() throws Exception {
    cancelled("SELECT sum(n) FROM stuck.s.endless");
    StuckProvider.latch("scannerClosed").await();
  }

  @Test
  void cancelLeavesAScannerThatNeverReturns() throws Exception {
    assertThat(cancelled("SELECT sum(n) FROM stuck.s.deaf_scan").getMessage())
        .contains("cancelled");
  }

  @Test
  void cancelInterruptsALookup() throws Exception {
    assertThat(cancelled("SELECT * FROM stuck.s.slow_lookup").getMessage()).contains("cancelled");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DESCRIBE", "SELECT * FROM", "EXPLAIN SELECT * FROM", "REFRESH TABLE"})
  void cancelAbandonsALookupThatIgnoresInterrupts(String start) throws Exception {
    assertThat(cancelled(start + " stuck.s.deaf_lookup").getMessage())
        .contains("catalog stuck", "abandoned");
    assertThat(StuckProvider.latch("scopeClosed").getCount()).isOne();
  }

  @Test
  void cancelAbandonsTheLookupOfACachedPlan() throws Exception {
    String query = "SELECT n FROM stuck.s.deaf_lookup LIMIT 1";
    StuckProvider.latch("release").countDown();
    assertThat(sql.number(query)).isOne();
    statement.close();
    resetLatches();

    assertThat(cancelled(query).getMessage()).contains("catalog stuck", "abandoned");
  }

  @Test
  void cancelledWriteLeavesNoTable() throws Exception {
    sql.execute("CREATE SCHEMA hive.s");
    cancelled("CREATE TABLE hive.s.t AS SELECT * FROM stuck.s.endless");
    assertThat(sql.rows("SHOW TABLES FROM hive.s")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"endless", "deaf_lookup"})
  void timeoutStopsIt(String table) throws SQLException {
    statement.setQueryTimeout(1);
    assertThatThrownBy(() -> statement.execute("SELECT sum(n) FROM stuck.s." + table))
        .isInstanceOf(SQLTimeoutException.class)
        .hasMessageContaining("query_timeout");
    statement.setQueryTimeout(0);
  }

  @Test
  void closingAHalfReadResultStopsItsScan() throws Exception {
    try (ResultSet result = statement.executeQuery("SELECT n FROM stuck.s.endless")) {
      assertThat(result.next()).isTrue();
    }
    StuckProvider.latch("scannerClosed").await();
  }

  @Test
  void closingTheConnectionStopsItsScans() throws Exception {
    ResultSet result;
    try (SqlFixture other = sql.session()) {
      result = other.connection().createStatement().executeQuery("SELECT n FROM stuck.s.endless");
    }
    StuckProvider.latch("scannerClosed").await();
    assertThat(result.isClosed()).isTrue();
  }

  @Test
  void cancelBetweenRowsIsNeverTakenForTheEnd() throws SQLException {
    ResultSet result = statement.executeQuery("SELECT n FROM stuck.s.endless");
    statement.cancel();
    assertThatThrownBy(
            () -> {
              while (result.next()) {
                result.getLong(1);
              }
            })
        .hasMessageContaining("cancelled");
    assertThatThrownBy(result::next).isInstanceOf(SQLException.class);
  }

  @Test
  void errorInAPluginFailsItsStatementByName() {
    assertThat(sql.error("SELECT * FROM stuck.s.broken"))
        .hasMessageContainingAll("stuck", "pretended");
  }
}
