package dev.sluice.hive.acid;

import static dev.sluice.hive.Failures.assertFails;
import static dev.sluice.hive.TestCatalog.row;
import static dev.sluice.hive.TestCatalog.storage;
import static dev.sluice.hive.TestCatalog.write;
import static dev.sluice.spi.SluiceException.Kind.EXTERNAL;
import static dev.sluice.spi.SluiceException.Kind.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.sluice.fixture.hive.AcidWriter;
import dev.sluice.hive.RawMetastore;
import dev.sluice.hive.TestCatalog;
import dev.sluice.hive.metastore.ValidIds;
import dev.sluice.hive.split.SplitRules;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Directories that Hive's own classes wrote, under a real transaction manager. */
class AcidTest {
  private static final Column ID = new Column("id", Type.INT);

  private final AcidWriter writer = AcidWriter.shared();
  @TempDir private Path base;
  private RawMetastore hive;
  private TestCatalog catalog;
  private TableName name;
  private Path table;

  @BeforeEach
  void open() throws Exception {
    hive = new RawMetastore();
    catalog = RawMetastore.catalog(base);
    name = catalog.name("t");
    table = catalog.directory("t");
    create("t", "ORC", "default");
  }

  @AfterEach
  void close() throws IOException {
    hive.close();
    catalog.close();
  }

  @Test
  void onlyCommittedWritesAndDeletesCount() throws Exception {
    hive.writes(name, "CAOCAO");
    writer.insert(table, 1, 0, 0, 1, 6);
    writer.insert(table, 1, 1, 0, 7, 12);
    writer.insert(table, 1, 0, 1, 13, 18);
    writer.insert(table, 2, 0, 0, 100, 101);
    writer.insert(table, 3, 0, 0, 200, 201);
    writer.delete(table, 4, 0, 4);
    writer.delete(table, 4, 1, 5);
    writer.delete(table, 5, 0, 3);
    writer.delete(table, 6, 0, 2);
    writer.insert(table, 7, 0, 0, 300, 301);

    assertThat(ids()).containsExactly(1, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 16, 17, 18);
    assertThat(catalog.rows("t", all -> ScanRequest.of(name, List.of(), List.of()))).hasSize(14);
    assertThat(catalog.rows("t", new In(ID, List.of(4L, 5L, 100L)))).containsExactly("5|row5");
  }

  @Test
  void originalFilesGetTheRowIdsThatHiveGivesThem() throws Exception {
    writer.plain(table.resolve("000000_0"), 1, 25_000);
    writer.plain(table.resolve("000000_0_copy_1"), 25_001, 25_010);
    writer.plain(table.resolve("000000_0_copy_10"), 25_011, 25_020);
    writer.plain(table.resolve("000000_0_copy_2"), 25_021, 25_030);
    writer.plain(table.resolve("000001_0"), 25_031, 25_040);
    assertThat(ids()).hasSize(25_040);

    hive.writes(name, "C");
    writer.delete(table, 1, 0, 7);
    writer.delete(table, 1, 1, 7);
    catalog.set(SplitRules.FILE_SPLIT_SIZE, 5000L);
    assertThat(ids())
        .isEqualTo(IntStream.rangeClosed(1, 25_040).filter(id -> id % 7 != 0).boxed().toList());
    // Row groups are skipped here, so row numbers cannot come from counting.
    assertThat(catalog.rows("t", new In(ID, List.of(21_000L, 21_001L))))
        .containsExactly("21001|row21001");
  }

  @Test
  void loadedFileIsDeletedFromLikeAnyOther() throws Exception {
    hive.writes(name, "CC");
    writer.plain(table.resolve("delta_0000001_0000001_0000/000000_0"), 1, 4);
    writer.plain(table.resolve("delta_0000001_0000001_0000/000000_0_copy_1"), 5, 8);
    writer.delete(table, 2, 0, 3);
    assertThat(ids()).containsExactly(1, 2, 4, 5, 7, 8);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void compactionReplacesItsInputOnceItCommits(boolean major) throws Exception {
    hive.writes(name, "CCCC");
    writer.insert(table, 1, 0, 0, 1, 4);
    writer.insert(table, 2, 0, 0, 5, 8);
    writer.delete(table, 3, 0, 2);
    long compaction = hive.begin();
    writer.compact(table, 3, major, compaction);
    writer.insert(table, 4, 0, 0, 10, 10);
    assertThat(ids()).containsExactly(1, 3, 5, 7, 10);
    assertThat(catalog.splits("t")).hasSize(3);

    hive.commit(compaction);
    assertThat(ids()).containsExactly(1, 3, 5, 7, 10);
    assertThat(catalog.splits("t")).hasSize(2);
  }

  @Test
  void abortedWritesInsideACompactedDeltaDoNotCount() throws Exception {
    hive.writes(name, "CACA");
    writer.insert(table, 1, 0, 0, 1, 2);
    writer.insert(table, 2, 0, 0, 3, 4);
    writer.insert(table, 3, 0, 0, 5, 6);
    writer.delete(table, 4, 0, 5);
    long compaction = hive.begin();
    writer.compact(table, 4, false, compaction);
    hive.commit(compaction);
    assertThat(ids()).containsExactly(1, 2, 5, 6);
    assertThat(catalog.splits("t")).hasSize(1);
  }

  @Test
  void overwriteCountsOnlyIfItCommitted() throws Exception {
    hive.writes(name, "CAO");
    writer.insert(table, 1, 0, 0, 1, 2);
    writer.overwrite(table, 2, 10, 10);
    writer.overwrite(table, 3, 20, 20);
    assertThat(ids()).containsExactly(1, 2);
    hive.writes(name, "C");
    writer.overwrite(table, 4, 30, 30);
    assertThat(ids()).containsExactly(30);
  }

  @Test
  void openStreamIsReadToItsLastFlush() throws Exception {
    hive.writes(name, "CACOO");
    writer.stream(table, 1, 5);
    Files.writeString(
        table.resolve("delta_0000001_0000005/bucket_00000"),
        "half a stripe",
        StandardOpenOption.APPEND);
    assertThat(ids()).containsExactly(1, 3);
  }

  @Test
  void onlyTheLastAttemptAtABucketIsRead() throws Exception {
    hive.writes(name, "C");
    writer.insert(table, 1, 0, 0, 1, 2);
    Path bucket = table.resolve("delta_0000001_0000001_0000/bucket_00000");
    Files.move(bucket, bucket.resolveSibling("bucket_00000_10"));
    write(bucket.resolveSibling("bucket_00000_9"), "a failed attempt");
    assertThat(ids()).containsExactly(1, 2);
  }

  @Test
  void everyScanOfAStatementSeesOneSnapshot() throws Exception {
    hive.writes(name, "C");
    long second = hive.beginWrite(name);
    writer.insert(table, 1, 0, 0, 1, 1);
    writer.insert(table, 2, 0, 0, 2, 2);
    catalog.run(
        scope -> {
          assertThat(TestCatalog.drain(catalog.scan(scope, "t", all -> all))).hasSize(1);
          assertThatCode(() -> hive.commit(second)).doesNotThrowAnyException();
          assertThat(TestCatalog.drain(catalog.scan(scope, "t", all -> all))).hasSize(1);
        });
    assertThat(ids()).containsExactly(1, 2);
  }

  @Test
  void baseNewerThanTheSnapshotIsAnErrorAndNotFewerRows() throws Exception {
    hive.writes(name, "CO");
    writer.overwrite(table, 2, 1, 2);
    write(table.resolve("base_0000002/_metadata_acid"), "{\"dataFormat\":\"compacted\"}");
    assertFails(this::ids, EXTERNAL, "base_0000002", "again");
  }

  @Test
  void runtimeFilterDoesNotHideDeletes() throws Exception {
    hive.writes(name, "CC");
    writer.insert(table, 1, 0, 0, 1, 4);
    writer.delete(table, 2, 0, 2);
    catalog.run(
        scope -> {
          ScanNode scan = catalog.scan(scope, "t", all -> all);
          scan.addRuntimeFilter(
              CompletableFuture.completedFuture(List.of(new In(ID, List.of(2L, 3L)))));
          assertThat(TestCatalog.drain(scan)).containsExactly("3|row3");
        });
  }

  @Test
  void splitCarriesItsSnapshotAndDeletes() throws Exception {
    hive.writes(name, "CAOC");
    writer.insert(table, 1, 0, 0, 1, 4);
    writer.delete(table, 4, 0, 2);
    AcidFile decoded = catalog.splits("t").get(0).file().acid();
    assertThat(decoded.window().writes())
        .isEqualTo(new ValidIds(4, new TreeSet<>(Set.of(3L)), new TreeSet<>(Set.of(2L))));
    assertThat(decoded.deletes()).singleElement().asString().contains("delete_delta_0000004");
  }

  @Test
  void insertOnlyTableMayHaveAnyFormat() throws Exception {
    create("mm", "TEXTFILE", "insert_only");
    hive.writes(catalog.name("mm"), "CAOC");
    Path directory = catalog.directory("mm");
    write(directory.resolve("000000_0"), "0\n");
    for (int id = 1; id <= 5; id++) {
      write(
          directory.resolve("delta_000000" + id + "_000000" + id + "_0000/sub/000000_0"),
          id + "\n");
    }
    assertThat(catalog.rows("mm")).containsExactlyInAnyOrder("0|NULL", "1|NULL", "4|NULL");
    write(directory.resolve("base_0000001/000000_0"), "9\n");
    assertThat(catalog.rows("mm")).containsExactlyInAnyOrder("9|NULL", "4|NULL");
  }

  @Test
  void transactionalTableIsPlannedAtOnceAndNeverWritten() throws IOException {
    catalog.run(
        scope ->
            assertThat(String.join("\n", catalog.scan(scope, "t", all -> all).explain()))
                .contains("synchronous", "full ACID"));
    assertFails(() -> catalog.insert("t", List.of(row(1, "a"))), UNSUPPORTED, "transactional");
  }

  @Test
  void acidDirectoriesAreRefusedWithoutTheirTransactionManager() throws Exception {
    writer.insert(table, 1, 0, 0, 1, 2);
    try (TestCatalog embedded = TestCatalog.in(base.resolve("embedded"))) {
      TableDefinition plain = embedded.define("t", "id int").withStorage(storage("ORC", table));
      assertFails(
          () -> embedded.create(plain.withProperties(Map.of("transactional", "true"))),
          UNSUPPORTED,
          "transaction manager");
      embedded.create(plain);
      assertFails(() -> embedded.rows("t"), UNSUPPORTED, "transactional", "delta_0000001");
    }
  }

  private void create(String table, String format, String kind) throws IOException, TException {
    catalog.create(catalog.define(table, "id int, name string").withStorage(storage(format, null)));
    hive.makeTransactional(catalog.name(table), kind);
  }

  private List<Integer> ids() throws IOException {
    return catalog.rows("t").stream()
        .map(row -> Integer.valueOf(row.substring(row.indexOf("|row") + 4)))
        .sorted()
        .toList();
  }
}
