package dev.sluice.compat.spark;

import static dev.sluice.compat.spark.Cluster.addCatalog;
import static dev.sluice.compat.spark.Cluster.assertSameAsSqlHost;
import static dev.sluice.compat.spark.Cluster.metrics;
import static dev.sluice.compat.spark.Cluster.plan;
import static dev.sluice.compat.spark.Cluster.rows;
import static dev.sluice.compat.spark.Cluster.spark;
import static dev.sluice.compat.spark.Cluster.sqlHost;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Cluster.class)
class ReadTest {
  private static final String EVENTS =
      """
      SELECT number AS id, CASE WHEN number % 11 = 0 THEN NULL ELSE concat('name ', number % 7) END AS name,
        CAST(number % 1000 * 0.01 - 1 AS DECIMAL(3,2)) AS amount, CAST(number % 40 AS INT) AS part
      FROM numbers("number"="20000")""";

  @BeforeAll
  static void load() throws IOException {
    sqlHost.run(
        """
        CREATE TABLE hive.s.events (id BIGINT, name STRING, amount DECIMAL(3,2)) PARTITIONED BY (part INT) STORED AS PARQUET;
        CREATE TABLE olap.s.events (id BIGINT NOT NULL, name STRING, amount DECIMAL(3,2), part INT,
          INDEX words (name) USING INVERTED PROPERTIES ("parser" = "english")) UNIQUE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 4;
        INSERT INTO hive.s.events %s;
        INSERT INTO olap.s.events %1$s;
        DELETE FROM olap.s.events WHERE id BETWEEN 100 AND 199"""
            .formatted(EVENTS));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM T",
        "SELECT id FROM T WHERE (name = 'name 3' OR amount < -0.95) AND NOT part IN (1, 2, 3) AND id % 3 = 0",
        "SELECT id FROM T WHERE NOT (name <=> 'name 1') AND id < 300",
        "SELECT count(*) AS a, count(name) AS b, sum(id) AS c, sum(amount) AS d, min(name) AS e, max(amount) AS f, sum(part) AS g FROM T",
        "SELECT name, count(*) AS n, sum(amount) AS total, avg(part) AS mean FROM T WHERE part > 3 GROUP BY name",
        "SELECT amount, sum(amount) AS total, count(id) AS n FROM T WHERE amount < 0 GROUP BY amount",
        "SELECT count(*) AS n, sum(id) AS total FROM T WHERE part = 99 AND id = -1",
        "SELECT count(DISTINCT a.name) AS n, sum(b.square) AS total FROM T a JOIN acme.example.numbers b ON a.id = b.n WHERE b.parity = 'odd'"
      })
  void hiveAndOlapGiveTheSqlHostsAnswers(String sql) throws IOException {
    assertSameAsSqlHost(sql.replace("FROM T", "FROM hive.s.events"));
    assertSameAsSqlHost(sql.replace("FROM T", "FROM olap.s.events"));
  }

  @Test
  void templatePluginRunsOnTwoExecutors() throws IOException {
    assertSameAsSqlHost(
        "SELECT * FROM acme.example.numbers WHERE n > 900 AND (parity = 'even' OR square < 1000000)");
    assertThat(
            rows(
                "SELECT DISTINCT reflect('java.lang.ProcessHandle', 'current') FROM acme.example.numbers WHERE n % 1000 = 0"))
        .hasSize(2)
        .doesNotContain(String.valueOf(ProcessHandle.current().pid()));
  }

  @Test
  void namespacesAndTablesAreListed() {
    assertThat(rows("SHOW NAMESPACES IN acme")).containsExactly("example");
    assertThat(rows("SHOW TABLES IN acme.EXAMPLE")).containsExactly("EXAMPLE|numbers|false");
    assertThatThrownBy(() -> rows("SELECT * FROM acme.example.nothing"))
        .hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
  }

  @Test
  void columnsPredicatesLimitsAndAggregatesArePushedDown() {
    assertThat(plan("SELECT id FROM hive.s.events"))
        .contains("ColumnarToRow")
        .containsPattern("events\\[id#\\d+L]");
    assertThat(metrics("SELECT id FROM hive.s.events WHERE NOT (id > 4 OR name = 'name 1')"))
        .containsEntry("numOutputRows", 3L);
    assertThat(metrics("SELECT id FROM hive.s.events WHERE part = 1 OR part = 2"))
        .containsEntry("RowsRead", 1000L)
        .containsEntry("SplitsGenerated", 2L);
    assertThat(metrics("SELECT name, count(*) FROM hive.s.events GROUP BY name"))
        .containsEntry("SplitsRead", 40L)
        .containsEntry("tasks", 2L)
        .containsEntry("numOutputRows", 16L);
    assertThat(plan("SELECT id FROM hive.s.events LIMIT 3")).contains("Limit: 3");
    assertThat(rows("SELECT id FROM hive.s.events LIMIT 700")).hasSize(700).doesNotHaveDuplicates();
  }

  @Test
  void limitListsLittleMoreThanItReads() {
    Map<String, Long> few = metrics("SELECT id FROM hive.s.events WHERE amount >= 0 LIMIT 600");
    assertThat(few).containsEntry("tasks", 1L).containsEntry("SplitsRead", 2L);
    assertThat(few.get("SplitsGenerated")).isLessThan(20);
  }

  @ParameterizedTest
  @CsvSource({
    "true, 500, 500",
    "true, 501, 501",
    "true, 19000, 19000",
    "id < 40, 39, 39",
    "id < 40, 41, 40",
    "name = 'none', 1, 0"
  })
  void limitGivesItsRowsWhereverTheyLie(String condition, int limit, int count) {
    for (String catalog : List.of("hive", "olap")) {
      assertThat(
              rows(
                  "SELECT id FROM " + catalog + ".s.events WHERE " + condition + " LIMIT " + limit))
          .hasSize(count)
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void catalogNamesFurtherCountersToShow() {
    addCatalog(
        "counted",
        Cluster.HOME.resolve("plugins"),
        "connector.name=olap",
        "olap.data.dir=" + Cluster.FOLDER.resolve("olap"),
        "counters=PeakQueuedSplits, RowsRead");
    assertThat(metrics("SELECT id FROM olap.s.events")).doesNotContainKey("PeakQueuedSplits");
    assertThat(metrics("SELECT id FROM counted.s.events").get("PeakQueuedSplits")).isPositive();
  }

  @Test
  void smallTableIsBroadcastAndPrunesTheOtherSide() throws IOException {
    sqlHost.run(
        "CREATE TABLE olap.s.parts AS SELECT CAST(number AS INT) AS part, concat('p', number) AS label FROM numbers(\"number\"=\"40\")");
    Dataset<Row> join =
        spark.sql(
            "SELECT e.id FROM hive.s.events e JOIN olap.s.parts p ON e.part = p.part WHERE p.label = 'p7'");
    assertThat(join.collectAsList()).hasSize(500);
    assertThat(join.queryExecution().executedPlan().toString()).contains("BroadcastHashJoin");
    assertThat(metrics(join, 0)).containsEntry("RowsRead", 500L);
  }

  @Test
  void matchIsACatalogFunction() throws IOException {
    String pushed =
        "SELECT id FROM olap.s.events WHERE olap.match_phrase(name, 'NAME 3') OR NOT olap.match(name, '1 2 3 4 5')";
    assertSameAsSqlHost(
        spark.sql(pushed),
        "SELECT id FROM olap.s.events WHERE name MATCH_PHRASE 'NAME 3' OR NOT name MATCH '1 2 3 4 5'");
    assertThat(metrics(pushed).get("RowsInvertedIndexFiltered")).isPositive();
    assertThat(
            rows(
                "SELECT hive.match_all(name, '1 name', 'unicode') FROM hive.s.events WHERE id < 3 ORDER BY id"))
        .containsExactly("null", "true", "false");
    assertThatThrownBy(() -> rows("SELECT olap.match(name, 'x') FROM olap.s.events"))
        .hasMessageContaining("Name the parser");
  }

  @Test
  void lookupOf55KeysIsBucketPruned() throws IOException {
    List<String> keys =
        Keys.NUMBERS.stream()
            .map(number -> String.format(Locale.ROOT, "'address%09d'", number))
            .toList();
    sqlHost.run(
        """
        CREATE TABLE olap.s.points (address VARCHAR(80) NOT NULL, chain INT NOT NULL) UNIQUE KEY (address) DISTRIBUTED BY HASH (address) BUCKETS 128;
        INSERT INTO olap.s.points SELECT concat('address', lpad(CAST(number AS STRING), 9, '0')), number %% 3 FROM numbers("number"="1000000")
          WHERE number %% 100 = 0 OR number IN (%s)"""
            .formatted(
                Keys.NUMBERS.stream().map(String::valueOf).collect(Collectors.joining(", "))));
    String lookup =
        "SELECT * FROM olap.s.points WHERE address IN ("
            + String.join(", ", keys)
            + ") AND chain = 1";
    assertSameAsSqlHost(lookup);
    assertThat(metrics(lookup))
        .containsEntry("TabletNum", 43L)
        .containsEntry("KeyRangesBeforeBucketPrune", 2365L)
        .containsEntry("KeyRangesAfterBucketPrune", 55L);
    spark.sql("SET spark.sql.catalog.olap.setting.enable_scan_key_bucket_prune=false");
    try {
      assertThat(metrics(lookup)).containsEntry("KeyRangesAfterBucketPrune", 2365L);
    } finally {
      spark.sql("RESET spark.sql.catalog.olap.setting.enable_scan_key_bucket_prune");
    }
  }
}
