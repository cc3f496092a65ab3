package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlCommandTest {
  private static final String SCRIPT =
      """
      -- A comment; with a semicolon
      CREATE SCHEMA olap.s; USE olap.s;
      CREATE TABLE t (id INT, /* ; */ name STRING);
      INSERT INTO t VALUES (1, 'a;b'), (2, 'é');
      SELECT * FROM t ORDER BY id""";

  @TempDir Path catalogs;

  @BeforeEach
  void declareCatalog() throws IOException {
    Files.writeString(
        catalogs.resolve("olap.properties"), "connector.name=olap\nolap.data.dir=data\n");
  }

  private Invocation sql(String... arguments) {
    return Invocation.sql(catalogs, new byte[0], arguments);
  }

  @Test
  void csvHoldsRowsAndNothingElse() {
    assertThat(sql("--format", "csv", "-e", SCRIPT))
        .isEqualTo(new Invocation(0, "1,a;b\n2,é\n", ""));
  }

  @Test
  void scriptSavedOnWindowsGivesTheSame() throws IOException {
    Path file =
        Files.writeString(
            catalogs.resolve("a b.sql"), "\uFEFF" + SCRIPT.replace("\n", "\r\n") + ";\r\n\u001a");
    assertThat(sql("--format=csv", "--header", "-f", file.toString()))
        .isEqualTo(new Invocation(0, "id,name\n1,a;b\n2,é\n", ""));
  }

  @Test
  void readsStandardInput() {
    assertThat(Invocation.sql(catalogs, SCRIPT.getBytes(UTF_8)).out())
        .isEqualTo(
            "OK\nOK\nOK\nOK, 2 rows\n id | name\n----+------\n  1 | a;b\n  2 | é\n(2 rows)\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1", "UTF-16", "UTF-16LE"})
  void otherEncodingIsRefusedByName(String charset) {
    Invocation result = Invocation.sql(catalogs, "SELECT 'é';".getBytes(Charset.forName(charset)));
    assertThat(result.status()).isOne();
    assertThat(result.err()).contains("Save it as UTF-8");
  }

  @Test
  void failureStopsTheScriptAndPointsIntoIt() {
    Invocation result =
        sql("--format=json", "-e", "SELECT 1 AS a;\n\nSELECT 2,\n  FROM t;\nSELECT 3");
    assertThat(result.status()).isOne();
    assertThat(result.out()).isEqualTo("{\"a\":1}\n");
    assertThat(result.err()).contains("line 4, column 3:\n  FROM t\n  ^").doesNotContain("\tat ");
    assertThat(sql("--debug", "-e", "SELECT nope").err()).contains("\tat ");
  }

  @Test
  void caretStandsUnderItsPlaceAfterWideCharacters() {
    assertThat(sql("-e", "SELECT '中文😀', FROM t").err())
        .contains("column 16:\n  SELECT '中文😀', FROM t\n" + " ".repeat(19) + "^\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "frobnicate",
        "sql --format=xml",
        "sql -e",
        "sql -e a -f b",
        "sql -f none",
        "sql --catalogs=none",
        "demo --plugins=none",
        "plugin list --plugins=none"
      })
  void wrongUsageExitsWithTwo(String line) {
    Invocation result =
        Invocation.of(new byte[0], line.isEmpty() ? new String[0] : line.split(" "));
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("--help");
  }

  @Test
  void fullDiskIsAFailure() {
    OutputStream full =
        new java.io.FilterOutputStream(OutputStream.nullOutputStream()) {
          @Override
          public void write(byte[] bytes, int from, int length) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    StringWriter err = new StringWriter();
    Streams streams = new Streams(InputStream.nullInputStream(), full, new PrintWriter(err), false);
    assertThat(
            Sluice.run(
                streams,
                "sql",
                "--catalogs=" + catalogs,
                "--plugins=" + catalogs,
                "-e",
                "SELECT 1"))
        .isOne();
    assertThat(err.toString()).contains("No space left");
  }
}
