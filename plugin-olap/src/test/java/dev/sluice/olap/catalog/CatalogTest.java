package dev.sluice.olap.catalog;

import static dev.sluice.olap.TestCatalog.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.olap.Accounts;
import dev.sluice.olap.TestCatalog;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.TableChange;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogTest {
  private static final Column DAY = new Column("day", Type.INT);
  private static final TableDefinition PARTITIONED =
      TableDefinition.of(TestCatalog.TABLE, List.of(DAY))
          .withPartitioning(
              new Partitioning.ByRange(
                  "day", List.of(range("a", "10"), range("b", "20"), range("c", "30"))));

  @TempDir Path directory;
  private TestCatalog catalog;

  @BeforeEach
  void open() {
    catalog = new TestCatalog(directory.resolve("catalog"));
  }

  @AfterEach
  void close() throws IOException {
    catalog.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "..",
        ".",
        "../../out",
        "/etc",
        "a\\b",
        "a\0b",
        "100%",
        "%2e%2e",
        "a+b c",
        "中文",
        "lock",
        "it's\n"
      })
  void anyNameIsOnlyAName(String name) throws IOException {
    TableName table = new TableName(name, name);
    catalog.create(TableDefinition.of(table, List.of(new Column(name, Type.INT))));

    try (TestCatalog.Statement statement = catalog.begin();
        Stream<Path> files = Files.walk(directory)) {
      assertThat(statement.scope.schemas()).containsExactly(name);
      assertThat(statement.scope.tables(name)).containsExactly(name);
      assertThat(statement.scope.table(table).orElseThrow().definition().name()).isEqualTo(table);
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file -> assertThat(file).startsWith(catalog.directory));
      statement.scope.dropTable(table);
      statement.scope.dropSchema(name);
      assertThat(statement.scope.schemas()).isEmpty();
    }
  }

  static Stream<Arguments> refusals() {
    TableDefinition accounts = Accounts.DEFINITION;
    return Stream.of(
        Arguments.of(
            accounts.withDistribution(new Distribution(List.of("note"), 4)),
            "not part of the UNIQUE KEY"),
        Arguments.of(
            accounts.withPartitioning(new Partitioning.ByRange("balance", List.of())),
            "not part of the UNIQUE KEY"),
        Arguments.of(
            accounts.withDistribution(new Distribution(List.of("id"), 0)),
            "BUCKETS from 1 to 4096"),
        Arguments.of(accounts.withKey(new Key(List.of("id", "ID"), true)), "named twice"),
        Arguments.of(
            accounts.withKey(new Key(List.of("nope"), false)), "nope in the key is not a column"),
        Arguments.of(
            accounts.withColumns(List.of(new Column("id", Type.BITMAP))),
            "BITMAP values have no order"),
        Arguments.of(
            accounts.withColumns(
                List.of(Accounts.ID, new Column("u", Type.array(Type.unsupported("uniontype"))))),
            "cannot be stored"),
        Arguments.of(
            accounts.withPartitioning(new Partitioning.ByValue(List.of("id"))),
            "PARTITION BY RANGE"),
        Arguments.of(accounts.withProperties(Map.of("replication_num", "3")), "replication_num"),
        Arguments.of(
            accounts.withProperties(Map.of("disable_auto_compact", "true")),
            "disable_auto_compaction"),
        Arguments.of(
            PARTITIONED.withPartitioning(
                new Partitioning.ByRange("day", List.of(range("a", "10"), range("b", "9")))),
            "ascending order"),
        Arguments.of(
            PARTITIONED.withPartitioning(
                new Partitioning.ByRange("day", List.of(range("a", "May")))),
            "'May' is not a value of column day"),
        Arguments.of(
            TableDefinition.of(new TableName("s", "x".repeat(251)), List.of(DAY)), "too long"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("refusals")
  void aDefinitionThatCannotBeKeptIsRefusedWithItsCause(TableDefinition definition, String message)
      throws IOException {
    assertThatThrownBy(() -> catalog.create(definition))
        .isInstanceOf(SluiceException.class)
        .hasMessageContaining(message);
    try (TestCatalog.Statement statement = catalog.begin()) {
      assertThat(statement.scope.tables("s")).isEmpty();
    }
  }

  @Test
  void aDroppedPartitionLeavesAGapThatANewOneCanFill() throws IOException {
    catalog.create(PARTITIONED);
    catalog.insert(List.of(row((Object) null), row(10L), row(29L)));

    catalog.alter(new TableChange.DropPartition("b"));

    assertThat(catalog.rows()).containsExactlyInAnyOrder(row((Object) null), row(29L));
    assertThatThrownBy(() -> catalog.insert(List.of(row(19L))))
        .hasMessageContaining("no partition");
    assertThatThrownBy(() -> catalog.alter(new TableChange.AddRangePartition(range("wide", "25"))))
        .hasMessageContaining("overlap partition c");
    catalog.alter(new TableChange.AddRangePartition(range("b2", "20")));
    catalog.alter(
        new TableChange.AddRangePartition(new Partitioning.Range("rest", Optional.empty())));
    catalog.reopen();
    catalog.insert(List.of(row(19L), row(1000L)));
    try (TestCatalog.Statement statement = catalog.begin()) {
      assertThat(statement.table().partitions()).containsExactly("a", "b2", "c", "rest");
    }
    assertThat(catalog.rows()).hasSize(4);
  }

  @Test
  void rowsStagedForAPartitionThatIsThenDroppedAreNotLostSilently() throws IOException {
    catalog.create(PARTITIONED);
    try (TestCatalog.Statement statement = catalog.begin()) {
      TestCatalog.Staged insert = statement.insert(List.of(row(1L), row(15L)));
      catalog.alter(new TableChange.DropPartition("b"));
      assertThatThrownBy(insert::commit).hasMessageContaining("partitions was dropped");
    }
    assertThat(catalog.rows()).isEmpty();
  }

  @Test
  void aTableCreatedFromRowsAppearsAtItsCommitUnlessTheNameWasTaken() throws IOException {
    try (TestCatalog.Statement first = catalog.begin();
        TestCatalog.Statement second = catalog.begin()) {
      first.scope.createSchema("s");
      TestCatalog.Staged winner =
          first.stage(
              first.scope.beginCreate(PARTITIONED), List.of(DAY), Collections.nCopies(50, row(1L)));
      TestCatalog.Staged loser =
          second.stage(
              second.scope.beginCreate(PARTITIONED),
              List.of(DAY),
              Collections.nCopies(50, row(2L)));
      assertThat(second.scope.tables("s")).isEmpty();

      winner.commit();

      assertThatThrownBy(loser::commit).hasMessageContaining("exists already");
      assertThatThrownBy(() -> second.scope.dropSchema("s")).hasMessageContaining("not empty");
    }
    assertThat(catalog.rows()).isEqualTo(Collections.nCopies(50, row(1L)));
    assertThat(catalog.dataFiles()).hasSize(1);
  }

  private static Partitioning.Range range(String name, String lessThan) {
    return new Partitioning.Range(name, Optional.of(lessThan));
  }
}
