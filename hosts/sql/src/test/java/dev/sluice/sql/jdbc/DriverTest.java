package dev.sluice.sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.sql.testing.SqlFixture;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DriverTest {
  @TempDir static Path directory;
  static SqlFixture sql;
  static Connection connection;

  @BeforeAll
  static void open() {
    sql = SqlFixture.in(directory.resolve("a b+c%20"));
    connection = sql.connection();
    sql.execute("CREATE SCHEMA olap.s", "CREATE SCHEMA hive.s", "USE olap.s");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          true                                            | true
          CAST(-1 AS TINYINT)                             | -1
          9223372036854775807                             | 9223372036854775807
          CAST(0.1 AS FLOAT)                              | 0.1
          CAST('NaN' AS DOUBLE)                           | NaN
          CAST(1.5 AS DECIMAL(38, 10))                    | 1.5000000000
          CAST(0.00000001 AS DECIMAL(9, 8))               | 0.00000001
          '中文 😀'                                        | 中文 😀
          X'00FF'                                         | 00ff
          DATE '1500-03-01'                               | 1500-03-01
          TIMESTAMP '2024-01-31 08:00:00.120'             | 2024-01-31 08:00:00.12
          TIMESTAMP '1986-01-01 00:05:00'                 | 1986-01-01 00:05:00
          CAST('2024-01-31 08:00:00+02:00' AS TIMESTAMP WITH LOCAL TIME ZONE) | 2024-01-31 06:00:00
          ARRAY['a"', NULL]                               | ["a\\"",null]
          MAP[1, DATE '2024-01-31']                       | {"1":"2024-01-31"}
          CAST(ROW(1, 0.5) AS STRUCT<a INT, b DECIMAL(3,2)>) | {"a":1,"b":0.50}
          """)
  void valueHasItsTextAndItsDeclaredClass(String expression, String text) throws Exception {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery("SELECT " + expression + " AS v")) {
      result.next();
      assertThat(result.getString("V")).isEqualTo(text);
      assertThat(result.getObject(1))
          .isInstanceOf(Class.forName(result.getMetaData().getColumnClassName(1)));
    }
  }

  @Test
  void gettersConvertOrSayWhyNot() throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery(
                "SELECT 3000000000, ' 12', 7.9, CAST(NULL AS INT), TIMESTAMP '2024-01-31 08:00:00', ARRAY[1, 2]")) {
      assertThatThrownBy(() -> result.getInt(1)).hasMessageContaining("not on a row");
      result.next();
      assertThatThrownBy(() -> result.getInt(1)).isInstanceOf(SQLDataException.class);
      assertThatThrownBy(() -> result.getDate(3)).isInstanceOf(SQLDataException.class);
      assertThatThrownBy(() -> result.getLong(7)).hasMessageContaining("no column 7");
      assertThat(List.of(result.getInt(2), result.getInt(3), result.getInt(4)))
          .containsExactly(12, 7, 0);
      assertThat(result.wasNull()).isTrue();
      assertThat(result.getDouble(3)).isEqualTo(7.9);
      assertThat(result.getObject(5, LocalDate.class)).isEqualTo("2024-01-31");
      assertThat(result.getTimestamp(5)).hasToString("2024-01-31 08:00:00.0");
      assertThat(
              result
                  .getTimestamp(5, Calendar.getInstance(TimeZone.getTimeZone("GMT+2")))
                  .toInstant())
          .isEqualTo("2024-01-31T06:00:00Z");
      assertThat((Object[]) result.getArray(6).getArray()).containsExactly(1, 2);
    }
  }

  @Test
  void parametersAreValuesNeverSql() throws SQLException {
    sql.execute(
        "CREATE TABLE typed (id INT, s STRING, d DECIMAL(20,4), f FLOAT, b BINARY, day DATE, t TIMESTAMP,"
            + " z TIMESTAMP WITH LOCAL TIME ZONE, ok BOOLEAN) UNIQUE KEY (id)");
    try (PreparedStatement insert =
            connection.prepareStatement("INSERT INTO typed VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
        PreparedStatement update =
            connection.prepareStatement(
                "UPDATE typed SET s = ?, d = d + ? WHERE s <> '?' AND id = ?")) {
      insert.setInt(1, 1);
      assertThatThrownBy(insert::execute).hasMessageContaining("Parameter 2 has no value");
      insert.setString(2, "x");
      insert.setBigDecimal(3, new BigDecimal("1E+3"));
      insert.setFloat(4, 0.1f);
      insert.setBytes(5, new byte[] {-1});
      insert.setDate(6, Date.valueOf("2024-02-29"));
      insert.setTimestamp(7, Timestamp.valueOf("2024-01-31 08:00:00.000001"));
      insert.setObject(8, OffsetDateTime.parse("2024-01-31T08:00+02:00"));
      insert.setNull(9, Types.BOOLEAN);
      assertThat(insert.executeUpdate()).isOne();
      update.setString(1, "'); DROP TABLE typed; --\\");
      update.setObject(2, "0.5", Types.DECIMAL);
      update.setLong(3, 1);
      assertThat(update.executeUpdate()).isOne();
    }
    assertThat(sql.value("SELECT * FROM typed"))
        .isEqualTo(
            "1|'); DROP TABLE typed; --\\|1000.5000|0.1|ff|2024-02-29|2024-01-31 08:00:00.000001|2024-01-31 06:00:00|NULL");
  }

  @Test
  void preparedQueryRunsAgainWithOtherValues() throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT count(*) FROM numbers(\"number\" = \"100\") WHERE number < ? OR number IN (?, ?)")) {
      for (int bound = 0; bound < 3; bound++) {
        query.setInt(1, bound);
        query.setLong(2, 50);
        query.setObject(3, bound == 1 ? null : 60);
        ResultSet result = query.executeQuery();
        result.next();
        assertThat(result.getInt(1)).isEqualTo(bound + (bound == 1 ? 1 : 2));
      }
    }
  }

  @Test
  void batchOfInsertsCommitsWholeOrNotAtAll() throws SQLException {
    sql.execute("CREATE TABLE batched (id INT NOT NULL, s STRING)");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO batched VALUES (?, ?)")) {
      for (int i = 0; i < 5000; i++) {
        insert.setInt(1, i);
        insert.setString(2, i % 2 == 0 ? null : "s" + i);
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).hasSize(5000).containsOnly(1);
      insert.addBatch();
      insert.setNull(1, Types.INTEGER);
      insert.addBatch();
      assertThatThrownBy(insert::executeBatch)
          .isInstanceOf(BatchUpdateException.class)
          .hasMessageContaining("NOT NULL");
    }
    assertThat(sql.value("SELECT count(*), count(s), sum(id) FROM batched"))
        .isEqualTo("5000|2500|12497500");
  }

  @Test
  void cursorCountsRowsAcrossBatchesUpToTheLimit() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setMaxRows(10_000);
      ResultSet result =
          statement.executeQuery("SELECT * FROM numbers(\"number\" = \"1000000000000\")");
      assertThat(result.isBeforeFirst()).isTrue();
      int rows = 0;
      while (result.next()) {
        rows = result.getRow() == rows + 1 ? rows + 1 : -1;
      }
      assertThat(rows).isEqualTo(10_000);
      assertThat(result.isAfterLast()).isTrue();
      assertThat(result.next()).isFalse();
      assertThat(statement.getMoreResults()).isFalse();
      assertThat(statement.getUpdateCount()).isEqualTo(-1);
      assertThat(result.isClosed()).isTrue();
    }
  }

  @Test
  void wrongMethodOrReadOnlyConnectionRunsNothing() throws SQLException {
    try (SqlFixture other = sql.session();
        Statement statement = other.connection().createStatement()) {
      assertThatThrownBy(() -> statement.executeQuery("CREATE SCHEMA olap.no"))
          .hasMessageContaining("no rows");
      other.connection().setReadOnly(true);
      assertThatThrownBy(
              () -> statement.execute("EXPLAIN ANALYZE CREATE TABLE olap.s.no AS SELECT 1 AS a"))
          .hasMessageContaining("read-only");
      assertThat(other.rows("SHOW SCHEMAS FROM olap")).containsExactly("s");
    }
  }

  @Test
  void badUrlSaysWhatToWrite() {
    assertThatThrownBy(() -> DriverManager.getConnection("jdbc:sluice:"))
        .hasMessageContaining("jdbc:sluice:DIR");
    assertThatThrownBy(() -> DriverManager.getConnection("jdbc:sluice:" + directory + "/none"))
        .hasMessageContaining("no directory");
    assertThatThrownBy(() -> DriverManager.getConnection(sql.url() + "&backend=2"))
        .hasMessageContaining("'backends'");
    assertThatThrownBy(() -> DriverManager.getConnection(sql.url() + "&backends=0"))
        .hasMessageContaining("positive");
  }

  @Test
  void connectionsToOneDirectorySharePlansAndCaches() {
    sql.execute(
        "CREATE TABLE hive.s.shared (a INT)",
        "EXPLAIN ANALYZE SELECT a FROM hive.s.shared WHERE a = 1");
    try (SqlFixture other = sql.session()) {
      assertThat(other.counter("SELECT a FROM hive.s.shared WHERE a = 2", "PlanCacheHits")).isOne();
    }
  }
}
