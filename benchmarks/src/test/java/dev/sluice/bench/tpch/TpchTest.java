package dev.sluice.bench.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.bench.Agreement;
import dev.sluice.bench.Bench;
import dev.sluice.bench.Contender;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TpchTest {
  @TempDir static Path folder;
  static Connection sluice;
  static Connection duckdb;

  @BeforeAll
  static void generate() throws Exception {
    Files.writeString(
        folder.resolve("hive.properties"), "connector.name=hive\nhive.warehouse.dir=warehouse\n");
    Path plugins = Path.of(System.getProperty("sluice.root"), "plugin-hive/target/plugins");
    sluice = DriverManager.getConnection("jdbc:sluice:" + folder + "?plugins=" + plugins);
    duckdb = DriverManager.getConnection("jdbc:duckdb:");
    Bench.execute(sluice, "CREATE SCHEMA hive.bench");
    Tpch.generate(0.02, folder, duckdb);
    Tpch.attach(folder, sluice, duckdb);
  }

  @AfterAll
  static void close() throws SQLException {
    sluice.close();
    duckdb.close();
  }

  static IntStream numbers() {
    return IntStream.rangeClosed(1, Tpch.QUERIES);
  }

  @ParameterizedTest
  @MethodSource("numbers")
  void queryGivesDuckDbsAnswerByHashJoins(int number) throws Exception {
    String query = Tpch.query(number);
    var expected = Contender.fetch(duckdb, query);

    assertThat(expected).isNotEmpty();
    Agreement.SAME_ROWS.check(Contender.fetch(sluice, query), expected);
    assertThat(Contender.fetch(sluice, "EXPLAIN " + query).toString())
        .contains("Scan")
        .doesNotContain("Nested loop");
  }
}
