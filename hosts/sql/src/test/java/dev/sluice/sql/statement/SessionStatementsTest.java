package dev.sluice.sql.statement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.SluiceException;
import dev.sluice.sql.testing.SqlFixture;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionStatementsTest {
  @TempDir static Path directory;
  static SqlFixture shared;
  SqlFixture sql;

  @BeforeAll
  static void open() {
    shared = SqlFixture.in(directory);
    shared.execute(
        "CREATE SCHEMA hive.shop",
        "CREATE TABLE hive.shop.orders (id BIGINT, `Note` STRING) PARTITIONED BY (day DATE) STORED AS PARQUET");
  }

  @AfterAll
  static void closeShared() {
    shared.close();
  }

  @BeforeEach
  void connect() {
    sql = shared.session();
  }

  @AfterEach
  void disconnect() {
    sql.close();
  }

  @Test
  void showsWhatExists() {
    assertThat(sql.rows("SHOW CATALOGS")).contains("hive", "olap");
    assertThat(sql.rows("show schemas from HIVE;")).contains("shop");
    assertThat(sql.rows("SHOW TABLES FROM hive.shop LIKE 'ORD%'")).containsExactly("orders");
    assertThat(sql.rows("SHOW TABLES FROM hive.shop LIKE 'x%'")).isEmpty();
    assertThat(sql.rows("DESCRIBE hive.shop.orders"))
        .hasSize(3)
        .contains("id|BIGINT|YES|", "day|DATE|YES|partition");
  }

  @Test
  void useCompletesShortNames() {
    assertThat(sql.error("DESCRIBE orders")).hasMessageContaining("USE catalog.schema");
    sql.execute("USE hive");
    assertThat(sql.rows("DESCRIBE shop.orders")).hasSize(3);
    sql.execute("USE shop");
    assertThat(sql.rows("SHOW TABLES")).containsExactly("orders");
    assertThat(sql.error("USE hive.none")).hasMessageContaining("Schema hive.none does not exist");
    assertThat(sql.rows("DESCRIBE orders")).hasSize(3);
    assertThat(shared.error("SHOW TABLES")).hasMessageContaining("No schema is in use");
  }

  @Test
  void missingThingsAreNamed() {
    assertThat(sql.error("DESCRIBE hive.shop.none"))
        .hasMessageContaining("hive.shop.none does not exist");
    assertThat(sql.error("REFRESH TABLE hive.shop.none")).hasMessageContaining("does not exist");
    assertThat(sql.error("DROP TABLE IF EXISTS none.shop.t"))
        .hasMessageContainingAll("Catalog none", "none.properties");
    sql.execute("DROP TABLE IF EXISTS hive.shop.none", "CREATE SCHEMA IF NOT EXISTS hive.shop");
    assertThat(sql.error("CREATE SCHEMA hive.shop").kind())
        .isEqualTo(SluiceException.Kind.ALREADY_EXISTS);
  }

  @Test
  void brokenCatalogFailsAloneAndWorksOnceMended() {
    sql.catalog("late", "connector.name=hive", "hive.warehouse.dri=late");
    assertThat(sql.error("SHOW SCHEMAS FROM late")).hasMessageContaining("'hive.warehouse.dir'");
    assertThat(sql.rows("SHOW SCHEMAS FROM hive")).contains("shop");
    sql.catalog("late", "connector.name=hive", "hive.warehouse.dir=late");
    assertThat(sql.rows("SHOW SCHEMAS FROM late")).doesNotContain("shop");
  }

  @Test
  void settingsBelongToTheirSession() {
    sql.execute("SET split_batch_size = 3, EXEC_MEM_LIMIT = 64MB", "SET file_split_size = '1kb'");
    assertThat(sql.value("SHOW VARIABLES LIKE 'split_batch%'"))
        .startsWith("split_batch_size|3|128|");
    assertThat(sql.value("SHOW VARIABLES LIKE 'exec_mem_limit'")).contains("|67108864|");
    assertThat(sql.value("SHOW VARIABLES LIKE 'file_split_size'")).contains("|1024|");
    assertThat(shared.value("SHOW VARIABLES LIKE 'split_batch%'")).contains("|128|128|");
    sql.execute("SET split_batch_size = DEFAULT");
    assertThat(sql.value("SHOW VARIABLES LIKE 'split_batch%'")).contains("|128|128|");
  }

  @Test
  void hintLastsForOneStatement() {
    assertThat(
            sql.value("SHOW /*+ other(1) SET_VAR(split_batch_size=7) */ VARIABLES LIKE 'split_b%'"))
        .contains("|7|128|");
    assertThat(sql.value("SHOW VARIABLES LIKE 'split_b%'")).contains("|128|128|");
  }

  @ParameterizedTest
  @CsvSource({
    "split_batch_size = 0, positive",
    "split_batch_size = -1, positive",
    "split_batch_size = 1.5, positive",
    "split_batch_size = 99999999999, positive",
    "split_queue_capacity = 0, positive",
    "split_queue_capacity = -32, positive",
    "enable_streaming_splits = maybe, true or false",
    "split_bach_size = 3, Did you mean 'split_batch_size'",
    "file_splitsize = 3, Did you mean 'file_split_size'"
  })
  void badSettingIsRefusedAndChangesNothing(String assignment, String advice) {
    assertThat(sql.error("SET query_timeout = 9, " + assignment)).hasMessageContaining(advice);
    assertThat(sql.error("SELECT /*+ SET_VAR(" + assignment + ") */ 1"))
        .hasMessageContaining(advice);
    assertThat(sql.value("SHOW VARIABLES LIKE 'query_timeout'")).contains("|0|0|");
  }
}
