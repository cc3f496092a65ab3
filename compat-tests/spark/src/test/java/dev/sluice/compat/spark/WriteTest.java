package dev.sluice.compat.spark;

import static dev.sluice.compat.spark.Cluster.assertSameAsSqlHost;
import static dev.sluice.compat.spark.Cluster.rows;
import static dev.sluice.compat.spark.Cluster.spark;
import static dev.sluice.compat.spark.Cluster.sqlHost;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Cluster.class)
class WriteTest {
  private static final String EVERY_TYPE =
      """
      SELECT true AS bo, -1Y AS ti, -2S AS sm, 3 AS i, 4L AS bi, 0.1F AS fl, -0.25D AS db, 12.34 AS de, 12345678901234567890123456.78 AS wide,
        'é😀' AS st, X'00ff' AS bin, DATE '1500-03-01' AS d, TIMESTAMP_NTZ '2024-01-31 08:00:00.000012' AS ts, TIMESTAMP '1969-12-31 23:59:58.5' AS instant,
        array(1, NULL) AS arr, map('k', array('v')) AS m, named_struct('a', 1.5, 'b', CAST(NULL AS STRING)) AS s""";

  @ParameterizedTest
  @CsvSource({
    "hive.s.types_parquet,USING parquet",
    "hive.s.types_orc,STORED AS ORC",
    "olap.s.types,''"
  })
  void everyTypeSurvivesBothWays(String table, String format) throws IOException {
    spark.sql("CREATE TABLE " + table + " " + format + " AS " + EVERY_TYPE);
    spark.sql("INSERT INTO " + table + " (i) VALUES (7)");
    assertThat(spark.sql("SELECT * FROM " + table + " WHERE i = 3").toJSON().collectAsList())
        .isEqualTo(spark.sql(EVERY_TYPE).toJSON().collectAsList());
    assertThat(rows("SELECT * FROM " + table + " WHERE i = 7"))
        .containsExactly("null|null|null|7" + "|null".repeat(13));
    assertThat(sqlHost.run("SELECT * FROM " + table + " WHERE i = 3"))
        .containsExactly(
            """
        {"bo":true,"ti":-1,"sm":-2,"i":3,"bi":4,"fl":0.1,"db":-0.25,"de":12.34,"wide":12345678901234567890123456.78,\
        "st":"é😀","bin":"00ff","d":"1500-03-01","ts":"2024-01-31 08:00:00.000012","instant":"1969-12-31 23:59:58.5",\
        "arr":[1,null],"m":{"k":["v"]},"s":{"a":1.5,"b":null}}""");
    assertThat(
            rows(
                "SELECT i FROM "
                    + table
                    + " WHERE bo AND ti = -1 AND fl = 0.1F AND de = 12.34 AND wide > 1 AND bin = X'00ff' AND d = DATE '1500-03-01'"
                    + " AND ts > TIMESTAMP_NTZ '2024-01-31 08:00:00' AND instant < TIMESTAMP '1970-01-01' AND s.a = 1.5"))
        .containsExactly("3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "hive.s.retried | PARTITIONED BY (part)",
        "olap.s.retried | PARTITIONED BY (bucket(4, id)) TBLPROPERTIES ('duplicate.key' = 'id')"
      })
  void retriedTaskAddsItsRowsOnceAndAFailedJobAddsNone(String table, String clauses)
      throws IOException {
    spark
        .udf()
        .register(
            "fails_once",
            (UDF1<Long, Long>)
                id -> {
                  if (id == 29_000 && TaskContext.get().attemptNumber() == 0) {
                    throw new IllegalStateException("the first attempt fails");
                  }
                  return id;
                },
            DataTypes.LongType);
    spark.sql("CREATE TABLE " + table + " (id BIGINT, part INT) " + clauses);
    spark.sql("INSERT INTO " + table + " SELECT fails_once(id), id % 3 FROM range(0, 30000, 1, 3)");
    String totals = "SELECT count(*) AS n, sum(id) AS total FROM " + table;
    assertThat(rows(totals)).containsExactly("30000|449985000");

    List<Path> before = dataFiles();
    String failing =
        " SELECT if(id = 29000, raise_error('no good'), id) AS id, int(id % 5) AS part FROM range(0, 30000, 1, 3)";
    assertThatThrownBy(() -> spark.sql("INSERT INTO " + table + failing))
        .hasStackTraceContaining("no good");
    assertThatThrownBy(
            () -> spark.sql("CREATE TABLE " + table + "_not " + clauses + " AS" + failing))
        .hasStackTraceContaining("no good");
    assertThat(spark.catalog().tableExists(table + "_not")).isFalse();
    assertThat(rows(totals)).containsExactly("30000|449985000");
    assertSameAsSqlHost(totals);
    assertThat(dataFiles()).isSubsetOf(before);
  }

  /** Spark speculates only across machines, so this makes the calls that it would make. */
  @ParameterizedTest
  @ValueSource(strings = {"hive", "olap"})
  void speculativeAttemptThatOutlivesTheJobLeavesNothing(String catalog) throws Exception {
    spark.sql("CREATE TABLE " + catalog + ".s.raced (id BIGINT)");
    TableCatalog tables = (TableCatalog) spark.sessionState().catalogManager().catalog(catalog);
    SupportsWrite table =
        (SupportsWrite) tables.loadTable(Identifier.of(new String[] {"s"}, "raced"));
    BatchWrite job = table.newWriteBuilder(null).build().toBatch();
    DataWriterFactory attempts = job.createBatchWriterFactory(() -> 1);
    List<Path> committed;
    try (DataWriter<InternalRow> slow = attempts.createWriter(0, 1)) {
      writeIds(slow);
      try (DataWriter<InternalRow> fast = attempts.createWriter(0, 2)) {
        writeIds(fast);
        job.commit(new WriterCommitMessage[] {fast.commit()});
      }
      committed = dataFiles();
      writeIds(slow);
      slow.abort();
    }
    assertThat(rows("SELECT count(*), sum(id) FROM " + catalog + ".s.raced"))
        .containsExactly("10000|49995000");
    assertThat(dataFiles()).isSubsetOf(committed);
  }

  private static void writeIds(DataWriter<InternalRow> writer) throws IOException {
    for (long id = 0; id < 10_000; id++) {
      writer.write(new GenericInternalRow(new Object[] {id}));
    }
  }

  @Test
  void valueThatDoesNotFitNamesItsColumn() {
    spark.sql("CREATE TABLE olap.s.narrow (code VARCHAR(2))");
    assertThatThrownBy(() -> spark.sql("INSERT INTO olap.s.narrow VALUES ('long')"))
        .hasStackTraceContaining("'long' does not fit column code");
    spark.sql("DROP TABLE olap.s.narrow");
    assertThat(spark.catalog().tableExists("olap.s.narrow")).isFalse();
  }

  /** Leaves out the small files in which OLAP keeps its locks and leases. */
  private static List<Path> dataFiles() throws IOException {
    try (Stream<Path> files = Files.walk(Cluster.FOLDER)) {
      return files
          .filter(file -> Files.isRegularFile(file) && file.toFile().length() > 200)
          .toList();
    }
  }
}
