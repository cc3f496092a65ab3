package dev.sluice.hive.metastore;

import static dev.sluice.hive.Failures.assertFails;
import static dev.sluice.hive.TestCatalog.filesIn;
import static dev.sluice.hive.TestCatalog.row;
import static dev.sluice.hive.TestCatalog.storage;
import static dev.sluice.hive.TestCatalog.write;
import static dev.sluice.spi.SluiceException.Kind.ALREADY_EXISTS;
import static dev.sluice.spi.SluiceException.Kind.CONFLICT;
import static dev.sluice.spi.SluiceException.Kind.NOT_FOUND;
import static dev.sluice.spi.SluiceException.Kind.USER_ERROR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.TestCatalog;
import dev.sluice.hive.format.RecordingContext;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.Storage;
import dev.sluice.spi.table.TableChange;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the connector does on either metastore. */
public abstract class MetastoreContract {
  private static final Column REGION = new Column("region", Type.STRING);
  private static final Column MONTH = new Column("month", Type.INT);

  @TempDir protected Path base;
  protected TestCatalog catalog;

  /** The keys of a catalog on the metastore under test. */
  protected abstract Map<String, String> keys();

  /** The same catalog as another process has it. */
  protected final TestCatalog other() throws IOException {
    return new TestCatalog(base, catalog.schema(), keys());
  }

  @BeforeEach
  final void open() throws IOException {
    catalog = new TestCatalog(base, "s" + UUID.randomUUID().toString().replace("-", ""), keys());
    catalog.run(scope -> scope.createSchema(catalog.schema()));
  }

  @AfterEach
  final void close() throws IOException {
    catalog.close();
  }

  @Test
  final void schemasAndTablesComeAndGo() throws IOException {
    String schema = catalog.schema();
    catalog.create(catalog.define("t", "id int"));
    assertThat(catalog.call(StatementScope::schemas)).contains(schema);
    catalog.run(scope -> assertThat(scope.tables(schema)).containsExactly("t"));
    assertFails(() -> catalog.run(scope -> scope.createSchema(schema)), ALREADY_EXISTS, schema);
    assertFails(() -> catalog.create(catalog.define("t", "id int")), ALREADY_EXISTS, ".t");
    assertFails(() -> catalog.run(scope -> scope.dropSchema(schema)), USER_ERROR, "not empty");

    catalog.run(scope -> scope.dropTable(catalog.name("t")));
    assertFails(() -> catalog.run(scope -> scope.dropTable(catalog.name("t"))), NOT_FOUND, ".t");
    catalog.run(scope -> assertThat(scope.tables(schema)).isEmpty());
    catalog.run(scope -> scope.dropSchema(schema));
    assertThat(catalog.exists("t")).isFalse();
    assertFails(() -> catalog.run(scope -> scope.tables(schema)), NOT_FOUND, schema);
    assertFails(() -> catalog.run(scope -> scope.dropSchema(schema)), NOT_FOUND, schema);
    assertFails(() -> catalog.create(catalog.define("t", "id int")), NOT_FOUND, schema);
  }

  @Test
  final void definitionReadsBackWithPartitionColumnsLast() throws IOException {
    String data =
        "a boolean, b decimal(38,9), c varchar(7), d char(3), e timestamp, f binary,"
            + " g array<map<string,struct<x:int,y:float>>>";
    Storage text =
        new Storage(
            false,
            Optional.of("TEXTFILE"),
            Optional.empty(),
            Optional.empty(),
            Map.of("field.delim", "\t"));
    catalog.create(
        catalog
            .define("t", "day date, " + data, "day")
            .withStorage(text)
            .withProperties(Map.of("comment", "größe = 1\n#2", "my.password", "sesame")));

    TableDefinition read = catalog.call(scope -> catalog.table(scope, "t").definition());
    assertThat(read.columns()).isEqualTo(TestCatalog.columns(data + ", day date"));
    assertThat(read.partitioning()).contains(new Partitioning.ByValue(List.of("day")));
    assertThat(read.storage()).contains(text);
    assertThat(read.properties()).containsEntry("comment", "größe = 1\n#2");
    assertThat(read.toString()).doesNotContain("sesame");
  }

  @Test
  final void droppingDeletesOnlyAManagedTablesFiles() throws IOException {
    Path data = write(base.resolve("data/a.txt"), "1\n");
    catalog.create(
        catalog
            .define("outside", "id int")
            .withStorage(storage("TEXTFILE", data.getParent()))
            .withProperties(Map.of("external.table.purge", "true")));
    catalog.create(catalog.define("managed", "id int"));
    catalog.insert("managed", List.of(row(1)));
    assertThat(filesIn(catalog.directory("managed"))).hasSize(1);

    catalog.run(scope -> scope.dropTable(catalog.name("outside")));
    catalog.run(scope -> scope.dropTable(catalog.name("managed")));
    assertThat(data).exists();
    assertThat(catalog.directory("managed")).doesNotExist();
  }

  @Test
  final void droppingAManagedTableSparesPartitionsThatLieElsewhere() throws IOException {
    Path data = write(base.resolve("imports/a.txt"), "1\n");
    catalog.create(
        catalog.define("t", "id int, month int", "month").withStorage(storage("TEXTFILE", null)));
    for (String month : List.of("1", "2")) {
      catalog.alter("t", partition(month, Optional.of(data.getParent().toString())));
    }
    catalog.insert("t", List.of(row(5, 3)));
    catalog.alter("t", new TableChange.DropPartition("month=1"));
    catalog.alter("t", new TableChange.DropPartition("month=3"));
    assertThat(filesIn(catalog.directory("t"))).isEmpty();
    assertThat(catalog.rows("t")).containsExactly("1|2");

    catalog.run(scope -> scope.dropTable(catalog.name("t")));
    assertThat(data).exists();
  }

  @Test
  final void foundTablesAreCachedUntilRefreshOrExpiry() throws IOException {
    try (TestCatalog other = other()) {
      assertThat(catalog.exists("t")).isFalse();
      other.create(other.define("t", "id int"));
      assertThat(catalog.exists("t")).as("a miss is not cached").isTrue();
      assertThat(catalog.counter(Counters.METASTORE_CALLS)).isOne();

      other.run(scope -> scope.dropTable(other.name("t")));
      assertThat(catalog.exists("t")).isTrue();
      assertThat(catalog.counter(Counters.METASTORE_CALLS)).isZero();
      catalog.run(scope -> scope.refresh(catalog.name("t")));
      assertThat(catalog.exists("t")).isFalse();

      other.create(other.define("t", "id int"));
      assertThat(catalog.exists("t")).isTrue();
      other.run(scope -> scope.dropTable(other.name("t")));
      catalog.advance(Duration.ofSeconds(10));
      assertThat(catalog.exists("t")).isFalse();
    }
  }

  @Test
  final void everyCallIsASpanEvenIfItFails() throws IOException {
    RecordingContext context = new RecordingContext();
    try (StatementScope scope = catalog.connector().begin(context)) {
      scope.createTable(catalog.define("t", "id int, month int", "month"));
      catalog.table(scope, "t").partitions();
      assertFails(() -> scope.createSchema(catalog.schema()), ALREADY_EXISTS, "already exists");
    }
    assertThat(context.endedSpans)
        .hasSizeGreaterThanOrEqualTo(6)
        .hasSize((int) context.counter(Counters.METASTORE_CALLS))
        .allMatch(name -> name.startsWith("metastore."));
  }

  @Test
  final void partitionsAreNeverCached() throws IOException {
    catalog.create(catalog.define("t", "id int, month int", "month"));
    assertThat(catalog.rows("t")).isEmpty();
    try (TestCatalog other = other()) {
      other.insert("t", List.of(row(1, 1)));
      assertThat(catalog.rows("t")).containsExactly("1|1");
      other.alter("t", new TableChange.DropPartition("month=1"));
      assertThat(catalog.rows("t")).isEmpty();
      other.run(scope -> scope.dropTable(other.name("t")));
      assertFails(() -> catalog.rows("t"), NOT_FOUND, "does not exist");
    }
  }

  @Test
  final void awkwardPartitionValuesStayData() throws IOException {
    List<String> values =
        List.of(
            "plain",
            "PLAIN",
            "o'brien",
            "say \"hi\"",
            "a\" or region <> \"a",
            "a/b",
            "../../up",
            "..",
            "50%",
            "%41",
            "a+b c",
            "x=y",
            "a\\b",
            ".*",
            "a_b",
            "a.b",
            "(",
            "東京",
            "t\tn\n",
            "12:30",
            "null");
    catalog.create(catalog.define("t", "id int, region string", "region"));
    List<List<Object>> rows = new ArrayList<>(List.of(row(-1, null)));
    values.forEach(value -> rows.add(row(values.indexOf(value), value)));
    catalog.insert("t", rows);

    for (String value : values) {
      assertThat(catalog.rows("t", equal(REGION, value)))
          .containsExactly(values.indexOf(value) + "|" + value);
      assertThat(catalog.counter(Counters.FILES_LISTED)).as(value).isOne();
    }
    assertThat(catalog.rows("t", new In(REGION, List.of("plain", "a_b", "o'brien", "absent"))))
        .hasSize(3);
    assertThat(catalog.rows("t", equal(REGION, ""))).isEmpty();
    assertThat(catalog.rows("t", equal(REGION, PartitionNames.NULL_VALUE))).isEmpty();
    assertThat(catalog.rows("t", new IsNull(REGION))).containsExactly("-1|NULL");
    assertThat(catalog.rows("t", new Not(equal(REGION, "plain")))).hasSize(values.size() - 1);
    assertThat(filesIn(catalog.directory("t")))
        .hasSize(rows.size())
        .allMatch(file -> file.matches("region=[^/]+/part-[^/]+"));
  }

  @Test
  final void laterKeysPruneWhateverTheEarlierOnesHold() throws IOException {
    catalog.create(catalog.define("t", "id int, month int, region string", "month", "region"));
    catalog.insert(
        "t", List.of(row(1, 1, "east"), row(2, 2, "east"), row(3, 2, "eastern"), row(4, 2, "w")));
    assertThat(catalog.rows("t", equal(REGION, "east")))
        .containsExactlyInAnyOrder("1|1|east", "2|2|east");
    assertThat(catalog.rows("t", equal(REGION, "east"), equal(MONTH, 2L)))
        .containsExactly("2|2|east");
    assertThat(catalog.counter(Counters.FILES_LISTED)).isOne();
  }

  @Test
  final void repairFindsDirectoriesAsTheyAreSpelt() throws IOException {
    Path data = base.resolve("data");
    write(data.resolve("month=01/a"), "1\n");
    write(data.resolve("MONTH=9/a"), "9\n");
    write(data.resolve("month=10/deeper/a"), "10\n");
    write(data.resolve("month=__HIVE_DEFAULT_PARTITION__/a"), "0\n");
    write(data.resolve("month=may/a"), "5\n");
    write(data.resolve("backup/a"), "6\n");
    write(data.resolve("_temporary/month=7/a"), "7\n");
    catalog.external("t", data, "id int, month int", "month");
    assertThat(catalog.rows("t")).isEmpty();
    assertThat(catalog.warnings()).singleElement().asString().contains("MSCK REPAIR");

    catalog.repair("t");
    assertThat(String.join("\n", catalog.warnings())).contains("backup", "'may'");
    catalog.repair("t");
    assertThat(catalog.rows("t")).containsExactlyInAnyOrder("1|1", "9|9", "10|10", "0|NULL");
    assertThat(catalog.rows("t", equal(MONTH, 1L))).containsExactly("1|1");
    assertThat(catalog.rows("t", new Comparison(MONTH, Comparison.Operator.GREATER, 1L)))
        .containsExactlyInAnyOrder("9|9", "10|10");
  }

  @Test
  final void addingAPartitionChecksItsValues() throws IOException {
    catalog.create(catalog.define("t", "id int, month int", "month"));
    catalog.alter("t", partition("1", Optional.empty()));
    assertThat(catalog.partitions("t")).containsExactly("month=1");
    assertFails(
        () -> catalog.alter("t", partition("1", Optional.empty())), ALREADY_EXISTS, "month=1");
    assertFails(() -> catalog.alter("t", partition("x", Optional.empty())), USER_ERROR, "'x'");
    assertFails(
        () ->
            catalog.alter(
                "t", new TableChange.AddValuePartition(Map.of("day", "1"), Optional.empty())),
        USER_ERROR,
        "[month]");
    assertFails(
        () -> catalog.alter("t", new TableChange.DropPartition("month=2")), NOT_FOUND, "month=2");
  }

  @Test
  final void tableFromAQueryAppearsOnlyAtItsCommit() throws IOException {
    TableDefinition definition = catalog.define("t", "region string, id int", "region");
    try (TestCatalog other = other()) {
      catalog.run(
          scope -> {
            Write write = scope.beginCreate(definition);
            byte[] fragment = catalog.stage(write, definition.columns(), List.of(row("east", 1)));
            assertThat(other.exists("t")).isFalse();
            write.commit(List.of(fragment));
          });
      assertThat(other.rows("t")).containsExactly("1|east");
    }
  }

  @Test
  final void loserOfARaceToCreateLeavesTheWinnersRowsAlone() throws IOException {
    TableDefinition definition = catalog.define("t", "id int");
    catalog.run(
        scope -> {
          Write loser = scope.beginCreate(definition);
          byte[] fragment = catalog.stage(loser, definition.columns(), List.of(row(1)));
          catalog.commit(scope.beginCreate(definition), definition.columns(), List.of(row(2)));
          assertFails(() -> loser.commit(List.of(fragment)), ALREADY_EXISTS, ".t");
          loser.abort();
        });
    assertThat(catalog.rows("t")).containsExactly("2");
    assertThat(filesIn(catalog.directory("t"))).hasSize(1);
  }

  @Test
  final void insertUnderAStaleDefinitionConflictsAndThenSucceeds() throws IOException {
    catalog.create(catalog.define("t", "id int"));
    assertThat(catalog.exists("t")).isTrue();
    try (TestCatalog other = other()) {
      other.run(scope -> scope.dropTable(other.name("t")));
      other.create(other.define("t", "id int").withStorage(storage("TEXTFILE", null)));
    }
    assertFails(() -> catalog.insert("t", List.of(row(1))), CONFLICT, "redefined");
    catalog.insert("t", List.of(row(2)));
    assertThat(catalog.rows("t")).containsExactly("2");
  }

  @Test
  final void writersOfTheSameNewPartitionsAllSucceed() throws Exception {
    catalog.create(catalog.define("t", "id int, month int", "month"));
    Callable<Void> writer =
        () -> {
          try (TestCatalog other = other()) {
            other.insert("t", List.of(row(1, 1), row(2, 2)));
          }
          return null;
        };
    ExecutorService threads = Executors.newFixedThreadPool(3);
    try {
      for (Future<Void> done : threads.invokeAll(Collections.nCopies(3, writer))) {
        done.get();
      }
    } finally {
      threads.shutdown();
    }
    assertThat(catalog.rows("t")).hasSize(6);
    assertThat(catalog.partitions("t")).containsExactly("month=1", "month=2");
  }

  protected static Predicate equal(Column column, Object value) {
    return new Comparison(column, Comparison.Operator.EQUAL, value);
  }

  private static TableChange partition(String month, Optional<String> location) {
    return new TableChange.AddValuePartition(Map.of("month", month), location);
  }
}
