package dev.sluice.sql.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.fixture.Fault;
import dev.sluice.fixture.FaultProxy;
import dev.sluice.fixture.S3Server;
import dev.sluice.spi.SluiceException;
import dev.sluice.sql.testing.SqlFixture;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteTablesTest {
  private static final String FROM_CACHE = "BytesScannedFromCache";
  private static final String FROM_REMOTE = "BytesScannedFromRemote";
  private static final String UNCACHED = "SELECT /*+ SET_VAR(enable_file_cache=false) */ ";

  @TempDir static Path directory;
  static S3Server server;
  static FaultProxy proxy;
  static SqlFixture sql;

  @BeforeAll
  static void start() throws IOException {
    server = S3Server.shared();
    proxy = server.proxy();
    catalog(
        "hive",
        "connector.name=hive",
        "hive.warehouse.dir=" + S3Server.uri(S3Server.newFolder()),
        "hive.metastore.dir=metastore");
    catalog(
        "olap",
        "connector.name=olap",
        "olap.data.dir=data",
        "olap.remote.uri=" + S3Server.uri("cold"));
    connect();
    sql.execute("CREATE SCHEMA hive.s", "CREATE SCHEMA olap.s");
  }

  @AfterEach
  void mend() {
    proxy.inject(request -> Fault.NONE);
  }

  @AfterAll
  static void stop() throws IOException {
    sql.close();
    proxy.close();
  }

  private static void catalog(String name, String... lines) throws IOException {
    List<String> all = new ArrayList<>(List.of(lines));
    all.addAll(List.of("s3.timeout-seconds=2", "s3.max-attempts=3"));
    proxy.properties().forEach((key, value) -> all.add(key + "=" + value));
    Files.write(directory.resolve(name + ".properties"), all);
  }

  private static void connect() {
    sql = SqlFixture.in(directory, "file_cache_dir=" + directory.resolve("cache"));
  }

  private static Set<Path> cachedBlocks() throws IOException {
    try (Stream<Path> blocks = Files.list(Files.createDirectories(directory.resolve("cache")))) {
      return blocks.collect(Collectors.toSet());
    }
  }

  /**
   * Makes a table over copies of a Parquet file of the numbers below 100, and returns its folder.
   */
  private static String parquetTable(String name, int files) throws IOException {
    String folder = S3Server.newFolder();
    byte[] bytes = parquet("SELECT i AS id FROM range(100) t(i)");
    for (int i = 0; i < files; i++) {
      server.put(folder + "/" + i + ".parquet", bytes);
    }
    sql.execute(
        "CREATE EXTERNAL TABLE hive.s."
            + name
            + " (id BIGINT) STORED AS PARQUET LOCATION 's3a://bucket/"
            + folder
            + "'");
    proxy.takeRequests();
    return folder;
  }

  private static byte[] parquet(String query) throws IOException {
    Path file = directory.resolve("scratch.parquet");
    sql.duck("COPY (" + query + ") TO " + SqlFixture.literal(file));
    return Files.readAllBytes(file);
  }

  @Test
  void limitOverTenThousandObjectsMakesOneListRequest() throws IOException {
    parquetTable("many", 10_000);
    sql.execute("EXPLAIN SELECT * FROM hive.s.many LIMIT 10");
    assertThat(proxy.takeRequests()).isEmpty();
    assertThat(sql.rows("SELECT * FROM hive.s.many LIMIT 10")).hasSize(10);
    assertThat(proxy.takeRequests())
        .hasSizeLessThan(10)
        .filteredOn(request -> request.contains("list-type"))
        .hasSize(1);
  }

  @Test
  void secondSelectFetchesNothingEvenAfterARestart() throws IOException {
    parquetTable("twice", 5);
    String query = "SELECT sum(id) FROM hive.s.twice";
    assertThat(sql.counter(query, FROM_REMOTE)).isPositive();
    sql.close();
    connect();
    proxy.takeRequests();
    Map<String, Long> counters = sql.counters(query);
    assertThat(counters.get(FROM_REMOTE)).isZero();
    assertThat(counters.get(FROM_CACHE)).isPositive();
    assertThat(sql.number(query)).isEqualTo(5 * 4950);
    assertThat(proxy.takeRequests()).allMatch(request -> request.contains("list-type"));
    assertThat(sql.counters(query.replace("SELECT ", UNCACHED))).containsEntry(FROM_CACHE, 0L);
  }

  @Test
  void replacedObjectIsNeverServedStale() throws IOException {
    String key = parquetTable("replaced", 0) + "/f.parquet";
    for (int id : List.of(1, 2)) {
      server.put(key, parquet("SELECT " + id + "::BIGINT AS id"));
      assertThat(sql.number("SELECT id FROM hive.s.replaced")).isEqualTo(id);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "ORC", "TEXTFILE"})
  void managedTableIsWrittenReadAndDropped(String format) throws IOException {
    String table = "hive.s.managed_" + format;
    sql.execute(
        "CREATE TABLE " + table + " (id INT) PARTITIONED BY (part STRING) STORED AS " + format,
        "INSERT INTO " + table + " VALUES (1, 'a b'), (2, 'x/y:z')",
        "INSERT INTO " + table + " VALUES (3, 'a b')");
    assertThat(sql.rows("SELECT * FROM " + table + " ORDER BY id"))
        .containsExactly("1|a b", "2|x/y:z", "3|a b");
    assertThat(server.keys("")).filteredOn(key -> key.contains("managed_")).hasSize(3);
    sql.execute("DROP TABLE " + table);
    assertThat(server.keys("")).noneMatch(key -> key.contains("managed_"));
  }

  @ParameterizedTest
  @EnumSource(names = {"DROP", "DROP_REPLY", "UNAVAILABLE", "STALL_REPLY"})
  void passingFaultsLoseNoRows(Fault fault) throws IOException {
    parquetTable("flaky_" + fault, 2);
    Set<String> seen = new HashSet<>();
    proxy.inject(request -> seen.add(request) ? fault : Fault.NONE);
    assertThat(sql.value(UNCACHED + "count(*), sum(id) FROM hive.s.flaky_" + fault))
        .isEqualTo("200|9900");
    assertThat(seen).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({
    "DROP, list-type, Cannot list",
    "UNAVAILABLE, 1.parquet, 503",
    "DROP_REPLY, 1.parquet, 1.parquet"
  })
  void lastingFaultFailsTheQueryWithoutShowingKeys(Fault fault, String target, String message)
      throws IOException {
    parquetTable("broken_" + fault, 3);
    String query = "SELECT sum(id) FROM hive.s.broken_" + fault;
    proxy.inject(request -> request.contains(target) ? fault : Fault.NONE);
    SluiceException error = sql.error(query);
    assertThat(error.kind()).isEqualTo(SluiceException.Kind.EXTERNAL);
    assertThat(error).hasMessageContaining(message);
    mend();
    assertThat(sql.number(query)).isEqualTo(3 * 4950);
    StringWriter shown = new StringWriter().append(sql.text("EXPLAIN ANALYZE " + query));
    error.printStackTrace(new PrintWriter(shown));
    assertThat(shown.toString()).doesNotContain(S3Server.ACCESS_KEY, S3Server.SECRET_KEY);
  }

  @Test
  void stalledQueryEndsAtItsTimeout() throws IOException {
    parquetTable("stalled", 1);
    proxy.inject(request -> Fault.STALL);
    assertThat(sql.error("SELECT /*+ SET_VAR(query_timeout=1) */ sum(id) FROM hive.s.stalled"))
        .hasMessageContaining("query_timeout");
  }

  @Test
  void readsGoOnWhileAnIndexIsBuilt() {
    String query = "SELECT sum(id) FROM olap.s.busy WHERE id > 1";
    sql.execute(
        "CREATE TABLE olap.s.busy (id INT)",
        "INSERT INTO olap.s.busy VALUES (1), (2), (3)",
        "ALTER TABLE olap.s.busy COOL DOWN",
        query);
    List<Long> answers = new CopyOnWriteArrayList<>();
    try (SqlFixture reader = sql.session()) {
      // The build waits for each of its requests until the reader, served by the cache, is done.
      proxy.inject(
          request -> {
            answers.add(reader.number(query));
            return Fault.NONE;
          });
      sql.execute("ALTER TABLE olap.s.busy ADD INDEX i (id) USING BITMAP");
      mend();
    }
    assertThat(answers).isNotEmpty().containsOnly(5L);
  }

  @Test
  void coldTableIsCachedByQueriesAndNotByMaintenance() throws IOException {
    sql.execute(
        "CREATE TABLE olap.s.cold (id BIGINT, body STRING) DUPLICATE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 2 PROPERTIES ('disable_auto_compaction' = 'true')");
    String insert =
        "INSERT INTO olap.s.cold SELECT number, 'w' || CAST(number % 10 AS STRING) FROM numbers(\"number\"=\"1000\")";
    Set<Path> before = cachedBlocks();
    List<String> objects = server.keys("cold/");
    sql.execute(insert, insert, "ALTER TABLE olap.s.cold COOL DOWN");
    assertThat(server.keys("cold/")).hasSizeGreaterThan(objects.size());
    sql.execute(
        "ALTER TABLE olap.s.cold ADD INDEX words (body) USING INVERTED",
        "ALTER TABLE olap.s.cold COMPACT",
        "ALTER TABLE olap.s.cold COOL DOWN");
    assertThat(cachedBlocks()).isEqualTo(before);

    String query = "SELECT sum(id) FROM olap.s.cold WHERE body MATCH 'w3'";
    assertThat(sql.counters(query))
        .containsEntry("RowsInvertedIndexFiltered", 1800L)
        .doesNotContainEntry(FROM_REMOTE, 0L);
    assertThat(sql.counters(query)).containsEntry(FROM_REMOTE, 0L);
    assertThat(sql.number(query)).isEqualTo(2 * 49_800);
    assertThat(cachedBlocks()).hasSizeGreaterThan(before.size());
  }
}
