package dev.sluice.olap.maintenance;

import static dev.sluice.olap.Accounts.byId;
import static dev.sluice.olap.Accounts.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.olap.Accounts;
import dev.sluice.olap.TestCatalog;
import dev.sluice.olap.index.IndexEvaluator;
import dev.sluice.olap.scan.OlapCounters;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.TableChange;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompactionTest {
  private static final TableDefinition ONE_TABLET =
      Accounts.DEFINITION.withDistribution(new Distribution(List.of("id"), 1));
  private static final TableDefinition AUTOMATIC =
      ONE_TABLET.withProperties(Map.of("replication_num", "1"));

  private TestCatalog catalog;

  @BeforeEach
  void open(@TempDir Path directory) {
    catalog =
        new TestCatalog(directory.resolve("hot"), "olap.remote.uri=" + directory.resolve("cold"));
  }

  @AfterEach
  void close() throws IOException {
    catalog.close();
  }

  @Test
  void compactLeavesOneRunWithNoDeletedRowsAndFreesTheRest() throws IOException {
    catalog.create(ONE_TABLET);
    for (long id = 0; id < 70; id++) {
      catalog.insert(rows(id, id + 2, 1));
    }
    assertThat(segments()).as("background compaction is off").isEqualTo(70);

    catalog.call("compact");
    List<Path> files = catalog.dataFiles();
    catalog.call("compact");

    TestCatalog.Result all = catalog.scan(List.of());
    assertThat(byId(all.rows())).isEqualTo(rows(0, 71, 1));
    assertThat(List.of(all.count(OlapCounters.SEGMENTS), all.count(OlapCounters.ROWS_DELETED)))
        .containsExactly(1L, 0L);
    assertThat(catalog.dataFiles()).hasSize(1).isEqualTo(files);
  }

  @Test
  void smallWritesCannotPileUpEvenIfTheProcessNeverIdles() throws IOException {
    catalog.create(AUTOMATIC);
    for (long id = 0; id < 60; id++) {
      catalog.insert(rows(id, id + 1, 1));
      catalog.reopen();
    }
    assertThat(segments()).isLessThan(20);
    assertThat(byId(catalog.rows())).isEqualTo(rows(0, 60, 1));
  }

  @Test
  void backgroundCompactionMergesSmallRunsAndLeavesALargeOneAlone() throws Exception {
    catalog.create(AUTOMATIC);
    catalog.insert(rows(0, 20_000, 1));
    Path large = catalog.dataFiles().get(0);
    for (long load = 0; load < CompactionPolicy.CROWDED_RUNS; load++) {
      catalog.insert(rows(20_000 + 50 * load, 20_050 + 50 * load, 1));
    }

    awaitDataFiles(large.getParent(), 2);

    assertThat(catalog.dataFiles()).contains(large);
    assertThat(catalog.rows()).hasSize(20_000 + 50 * CompactionPolicy.CROWDED_RUNS);
  }

  @Test
  void aTableCreatedFromManyWritersRowsIsCompactedToo() throws Exception {
    Path directory;
    try (TestCatalog.Statement statement = catalog.begin()) {
      statement.scope.createSchema("s");
      Write write = statement.scope.beginCreate(AUTOMATIC);
      List<byte[]> fragments = new ArrayList<>();
      for (long writer = 0; writer < CompactionPolicy.CROWDED_RUNS; writer++) {
        fragments.add(
            statement.write(
                write.handle(), AUTOMATIC.columns(), rows(50 * writer, 50 * writer + 50, 1)));
      }
      write.commit(fragments);
      directory = catalog.dataFiles().get(0).getParent();
    }

    awaitDataFiles(directory, 1);

    assertThat(segments()).isEqualTo(1);
    assertThat(byId(catalog.rows())).isEqualTo(rows(0, 50 * CompactionPolicy.CROWDED_RUNS, 1));
  }

  @Test
  void coolingDownTakesTheRowsOfSmallWritesAlong() throws IOException {
    catalog.create(ONE_TABLET);
    catalog.insert(rows(0, 2, 1));

    catalog.call("cool_down");

    assertThat(catalog.dataFiles()).singleElement().asString().endsWith(".cold");
    assertThat(byId(catalog.rows())).isEqualTo(rows(0, 2, 1));
  }

  @Test
  void indexesSurviveUpdatesCompactionAndCoolingDown() throws IOException {
    catalog.create(Accounts.DEFINITION);
    catalog.insert(rows(0, 4000, 1));
    try (TestCatalog.Statement late = catalog.begin()) {
      TestCatalog.Staged unindexed = late.insert(rows(4000, 8000, 1));
      catalog.alter(
          new TableChange.AddIndex(
              new Index("words", "note", Index.Kind.INVERTED, Optional.of(Tokenizer.ENGLISH))));
      unindexed.commit();
    }
    List<Predicate> match =
        List.of(new Match(Accounts.NOTE, Match.Mode.PHRASE, Tokenizer.ENGLISH, "of 4321"));
    assertThat(catalog.scan(match).rows()).isEqualTo(rows(4321, 4322, 1));
    catalog.update(Accounts.deposit(1), TestCatalog.less(Accounts.ID, 5000L));
    catalog.call("cool_down");
    catalog.call("compact");
    catalog.reopen();

    TestCatalog.Result found = catalog.scan(match);

    assertThat(found.rows()).isEqualTo(rows(4321, 4322, 2));
    assertThat(found.count(IndexEvaluator.ROWS_INVERTED_FILTERED)).isEqualTo(7999);
    assertThat(catalog.dataFiles()).allSatisfy(marker -> assertThat(marker).isEmptyFile());
  }

  @Test
  void droppingACooledTableEmptiesTheColdTier() throws IOException {
    catalog.create(Accounts.DEFINITION);
    catalog.insert(rows(0, 100, 1));
    catalog.call("cool_down");
    catalog.insert(rows(50, 150, 2));
    assertThat(byId(catalog.rows())).isEqualTo(Accounts.concat(rows(0, 50, 1), rows(50, 150, 2)));
    try (TestCatalog unconfigured = new TestCatalog(catalog.directory)) {
      assertThatThrownBy(unconfigured::rows).hasMessageContaining("olap.remote.uri");
    }

    try (TestCatalog.Statement statement = catalog.begin()) {
      statement.scope.dropTable(TestCatalog.TABLE);
    }
    catalog.reopen();

    try (Stream<Path> left = Files.walk(catalog.directory.resolveSibling("cold"))) {
      assertThat(left.filter(Files::isRegularFile)).isEmpty();
    }
    assertThat(catalog.directory.resolve("data")).isEmptyDirectory();
  }

  private long segments() throws IOException {
    return catalog.scan(List.of()).count(OlapCounters.SEGMENTS);
  }

  private static void awaitDataFiles(Path directory, int most) throws Exception {
    try (WatchService deletions = directory.getFileSystem().newWatchService()) {
      directory.register(deletions, StandardWatchEventKinds.ENTRY_DELETE);
      while (directory.toFile().list((parent, name) -> name.endsWith(".seg")).length > most) {
        WatchKey seen = deletions.take();
        seen.pollEvents();
        seen.reset();
      }
    }
  }
}
