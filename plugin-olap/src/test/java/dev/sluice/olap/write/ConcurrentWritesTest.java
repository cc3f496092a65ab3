package dev.sluice.olap.write;

import static dev.sluice.olap.Accounts.ID;
import static dev.sluice.olap.Accounts.byId;
import static dev.sluice.olap.Accounts.concat;
import static dev.sluice.olap.Accounts.deposit;
import static dev.sluice.olap.Accounts.rows;
import static dev.sluice.olap.TestCatalog.equal;
import static dev.sluice.olap.TestCatalog.less;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.olap.Accounts;
import dev.sluice.olap.TestCatalog;
import dev.sluice.olap.catalog.Catalog;
import dev.sluice.olap.catalog.Snapshot;
import dev.sluice.olap.maintenance.Compaction;
import dev.sluice.olap.maintenance.Progress;
import dev.sluice.olap.scan.OlapCounters;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes that overlap each other and compaction. */
class ConcurrentWritesTest {
  private TestCatalog catalog;

  @BeforeEach
  void load(@TempDir Path directory) throws IOException {
    catalog = new TestCatalog(directory);
    catalog.create(Accounts.DEFINITION);
    catalog.insert(rows(0, 600, 1));
    catalog.insert(rows(300, 900, 1));
  }

  @AfterEach
  void close() throws IOException {
    catalog.close();
  }

  @Test
  void anUpsertStagedBeforeACompactionReplacesTheMovedRows() throws IOException {
    try (TestCatalog.Statement statement = catalog.begin()) {
      TestCatalog.Staged upsert = statement.insert(rows(200, 400, 2));
      catalog.call("compact");
      upsert.commit();
    }
    assertThat(byId(catalog.rows()))
        .isEqualTo(concat(rows(0, 200, 1), rows(200, 400, 2), rows(400, 900, 1)));
  }

  @Test
  void marksMadeDuringACompactionAreCarriedOverToItsOutput() throws IOException {
    AtomicBoolean first = new AtomicBoolean(true);
    Progress writeMeanwhile =
        bytes -> {
          try {
            if (first.getAndSet(false)) {
              catalog.insert(rows(200, 400, 2));
              catalog.delete(less(ID, 50L));
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };

    try (Catalog other = new Catalog(catalog.directory, PropertyValues.DEFAULTS, Duration.ZERO);
        Snapshot snapshot = other.snapshot(TestCatalog.TABLE, table -> {}).orElseThrow()) {
      new Compaction(snapshot.store(), 1 << 20, writeMeanwhile).runThoroughly();
    }

    TestCatalog.Result after = catalog.scan(List.of());
    assertThat(byId(after.rows()))
        .isEqualTo(concat(rows(50, 200, 1), rows(200, 400, 2), rows(400, 900, 1)));
    assertThat(after.count(OlapCounters.ROWS_DELETED))
        .as("only the carried marks are left")
        .isEqualTo(250);
  }

  @Test
  void ofTwoUpsertsTheLaterCommitWins() throws IOException {
    try (TestCatalog.Statement statement = catalog.begin()) {
      TestCatalog.Staged slow = statement.insert(rows(890, 1000, 2));
      catalog.insert(rows(950, 1100, 3));
      slow.commit();
    }
    assertThat(byId(catalog.rows()))
        .isEqualTo(concat(rows(0, 890, 1), rows(890, 1000, 2), rows(1000, 1100, 3)));
  }

  @Test
  void anUpdateFollowsItsRowsThroughCompactions() throws IOException {
    try (TestCatalog.Statement statement = catalog.begin()) {
      TestCatalog.Staged update = statement.update(deposit(5), less(ID, 450L));
      catalog.call("compact");
      catalog.insert(rows(800, 1000, 1));
      catalog.call("compact");
      update.commit();
    }
    assertThat(byId(catalog.rows())).isEqualTo(concat(rows(0, 450, 6), rows(450, 1000, 1)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anUpdateOfARowThatChangedMeanwhileConflicts(boolean compacted) throws IOException {
    try (TestCatalog.Statement statement = catalog.begin()) {
      TestCatalog.Staged update = statement.update(deposit(5), less(ID, 10L));
      catalog.update(deposit(100), equal(ID, 0L));
      if (compacted) {
        catalog.call("compact");
      }
      assertThatThrownBy(update::commit)
          .isInstanceOfSatisfying(
              SluiceException.class,
              e -> assertThat(e.kind()).isEqualTo(SluiceException.Kind.CONFLICT));
    }
    assertThat(byId(catalog.rows())).isEqualTo(concat(rows(0, 1, 101), rows(1, 900, 1)));
  }

  @Test
  void updatesFromManyThreadsAndTwoConnectorsLoseNothing() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (TestCatalog second = new TestCatalog(catalog.directory)) {
      List<Future<?>> clients = new ArrayList<>();
      for (int client = 0; client < 4; client++) {
        TestCatalog own = client % 2 == 0 ? catalog : second;
        clients.add(
            threads.submit(
                () -> {
                  for (int done = 0; done < 15; ) {
                    done += tryDeposit(own) ? 1 : 0;
                    if (done % 5 == 4) {
                      own.call("compact");
                    }
                  }
                  return null;
                }));
      }
      for (Future<?> client : clients) {
        client.get();
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(byId(catalog.rows())).isEqualTo(concat(rows(0, 8, 61), rows(8, 900, 1)));
  }

  @Test
  void anUpdateMayMoveKeysButNotMergeRows() throws IOException {
    UnaryOperator<List<Object>> shift =
        row -> {
          row.set(0, (Long) row.get(0) + 1);
          return row;
        };
    assertThatThrownBy(() -> catalog.update(shift, less(ID, 5L)))
        .hasMessageContaining("same UNIQUE KEY");
    assertThat(byId(catalog.rows())).isEqualTo(rows(0, 900, 1));

    catalog.update(shift);

    assertThat(byId(catalog.rows()))
        .extracting(row -> row.get(0))
        .isEqualTo(LongStream.rangeClosed(1, 900).boxed().toList());
  }

  @Test
  void aStatementReadsOneVersionWhateverHappensMeanwhile() throws IOException {
    try (TestCatalog.Statement reader = catalog.begin()) {
      reader.table();
      catalog.delete(less(ID, 100L));
      catalog.call("compact");
      try (TestCatalog.Statement statement = catalog.begin()) {
        statement.scope.dropTable(TestCatalog.TABLE);
      }
      catalog.create(Accounts.DEFINITION);

      assertThat(byId(reader.scan(List.of()).rows())).isEqualTo(rows(0, 900, 1));
    }
    assertThat(catalog.rows()).isEmpty();
    catalog.reopen();
    assertThat(catalog.dataFiles()).isEmpty();
  }

  private static boolean tryDeposit(TestCatalog catalog) throws IOException {
    try {
      catalog.update(deposit(1), less(ID, 8L));
      return true;
    } catch (SluiceException e) {
      assertThat(e.kind()).isEqualTo(SluiceException.Kind.CONFLICT);
      return false;
    }
  }
}
