package dev.sluice.sql.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.sql.testing.SqlFixture;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

class BrowsingTest {
  @TempDir static Path directory;
  static SqlFixture sql;
  static DatabaseMetaData metadata;

  @BeforeAll
  static void open() throws SQLException {
    sql = SqlFixture.in(directory);
    sql.catalog("down", "connector.name=missing");
    sql.execute(
        "CREATE SCHEMA olap.shop",
        "CREATE TABLE olap.shop.order_items (id BIGINT NOT NULL, price DECIMAL(9,2), INDEX i (price) USING BITMAP) UNIQUE KEY (id)",
        "CREATE TABLE olap.shop.orderxitems (other INT) UNIQUE KEY (other)",
        "INSERT INTO olap.shop.order_items VALUES (1, 2.5)");
    metadata = sql.connection().getMetaData();
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  private static List<String> rows(ResultSet result, String... labels) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (String label : labels) {
        row.add(result.getString(label));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  @Test
  void listsByPatternPastABrokenCatalog() throws SQLException {
    assertThat(rows(metadata.getCatalogs(), "TABLE_CAT")).containsExactly("down", "hive", "olap");
    assertThat(rows(metadata.getSchemas(), "TABLE_CATALOG", "TABLE_SCHEM"))
        .containsExactly("olap|shop");
    assertThat(rows(metadata.getTables(null, "SH%", "order_items", null), "TABLE_NAME")).hasSize(2);
    assertThat(rows(metadata.getTables(null, null, "order\\_items", null), "TABLE_NAME"))
        .hasSize(1);
    assertThat(rows(metadata.getTables(null, null, null, new String[] {"VIEW"}))).isEmpty();
    assertThatThrownBy(() -> metadata.getSchemas("down", null)).hasMessageContaining("missing");
  }

  @Test
  void describesColumnsKeysAndIndexes() throws SQLException {
    assertThat(
            rows(
                metadata.getColumns("olap", "shop", "order\\_items", null),
                "ORDINAL_POSITION",
                "COLUMN_NAME",
                "DATA_TYPE",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "DECIMAL_DIGITS",
                "IS_NULLABLE"))
        .containsExactly(
            "1|id|" + Types.BIGINT + "|BIGINT|19|0|NO",
            "2|price|" + Types.DECIMAL + "|DECIMAL|9|2|YES");
    assertThat(
            rows(metadata.getPrimaryKeys("olap", "shop", "order_items"), "COLUMN_NAME", "KEY_SEQ"))
        .containsExactly("id|1");
    assertThat(
            rows(
                metadata.getIndexInfo("olap", "shop", "order_items", false, true),
                "INDEX_NAME",
                "COLUMN_NAME"))
        .containsExactly("i|price");
    assertThat(rows(metadata.getTypeInfo(), "DATA_TYPE").stream().map(Integer::valueOf).toList())
        .isSorted();
  }

  @Test
  void advertisedFunctionsExist() throws SQLException {
    Map<String, String> arguments =
        Map.of(
            "MOD",
            "5, 2",
            "POWER",
            "2, 2",
            "ROUND",
            "2.5, 0",
            "CONCAT",
            "'a', 'b'",
            "REPLACE",
            "'a', 'a', 'b'",
            "SUBSTRING",
            "'abc', 1, 2");
    Map<String, String> families =
        Map.of(
            metadata.getNumericFunctions(), "4",
            metadata.getStringFunctions(), "'a'",
            metadata.getSystemFunctions(), "1, 2",
            metadata.getTimeDateFunctions(), "TIMESTAMP '2024-01-31 08:00:00'");
    families.forEach(
        (names, usual) -> {
          for (String name : names.split(",", -1)) {
            assertThat(
                    sql.rows(
                        "SELECT {fn " + name + "(" + arguments.getOrDefault(name, usual) + ")}"))
                .hasSize(1);
          }
        });
  }

  @Test
  void sqlLineBrowsesAndQueries() throws IOException {
    Path script =
        Files.write(
            directory.resolve("script.sql"),
            List.of(
                "!dbinfo",
                "!schemas",
                "!tables",
                "!columns order_items",
                "!primarykeys order_items",
                "!indexes order_items",
                "!typeinfo",
                "!procedures",
                "USE olap.shop;",
                "INSERT INTO order_items VALUES (2, 40);",
                "SELECT sum(price) AS total FROM order_items;"));
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    SqlLine client = new SqlLine();
    client.setOutputStream(output);
    client.setErrorStream(output);
    String[] arguments = {
      "-u",
      sql.url(),
      "-n",
      "ann",
      "-p",
      "",
      "--outputformat=csv",
      "--historyfile=" + directory.resolve("history"),
      "--run=" + script
    };
    SqlLine.Status status = client.begin(arguments, InputStream.nullInputStream(), false);
    assertThat(output.toString(UTF_8))
        .contains(
            "Sluice JDBC driver",
            "'olap','shop','order_items','TABLE'",
            "'price'",
            "1 row affected",
            "'42.50'")
        .doesNotContain("Error", "Exception");
    assertThat(status).isEqualTo(SqlLine.Status.OK);
  }
}
