package dev.sluice.olap.catalog;

import static dev.sluice.olap.Accounts.byId;
import static dev.sluice.olap.Accounts.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.olap.Accounts;
import dev.sluice.olap.TestCatalog;
import dev.sluice.olap.file.Durable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small commits, which go into the manifest's log, and what power cuts and damage do to it. */
class CommitLogTest {
  private static final int SECTOR = CommitLog.SECTOR_BYTES;

  private TestCatalog catalog;
  private Path manifest;

  @BeforeEach
  void create(@TempDir Path directory) throws IOException {
    catalog = new TestCatalog(directory);
    catalog.create(Accounts.DEFINITION);
    catalog.insert(rows(0, 3, 1));
    manifest = directory.resolve("schemas/s/t");
  }

  @AfterEach
  void close() throws IOException {
    catalog.close();
  }

  @Test
  void aSmallCommitChangesOneSectorHoweverManySegmentsThereAre() throws IOException {
    for (int load = 1; load <= 30; load++) {
      catalog.insert(rows(100L * load, 100L * load + 100, 1));
    }
    List<Path> files = catalog.dataFiles();
    byte[] before = Files.readAllBytes(manifest);

    catalog.update(Accounts.deposit(1), TestCatalog.equal(Accounts.ID, 150L));

    assertThat(changedSectors(before)).hasSize(1);
    assertThat(catalog.dataFiles()).isEqualTo(files);
    catalog.reopen();
    assertThat(catalog.rows(TestCatalog.equal(Accounts.ID, 150L))).isEqualTo(rows(150, 151, 2));
  }

  @Test
  void aFullLogMovesItsRowsToOneFileWhileOthersReadAndWrite() throws IOException {
    try (TestCatalog other = new TestCatalog(catalog.directory);
        TestCatalog.Statement early = other.begin()) {
      early.table();
      for (long id = 3; id < 40; id++) {
        (id % 3 == 0 ? other : catalog).insert(rows(id - 1, id + 1, 1));
        assertThat(byId(other.rows())).isEqualTo(rows(0, id + 1, 1));
      }
      assertThat(byId(early.scan(List.of()).rows())).isEqualTo(rows(0, 3, 1));
    }
    assertThat(catalog.dataFiles()).as("logs of 8 and 16 commits have filled").hasSize(2);
  }

  @Test
  void aCommitWithAnyOfItsSectorsUnwrittenIsInvisibleAndIsWrittenOver() throws IOException {
    byte[] before = Files.readAllBytes(manifest);
    catalog.insert(rows(3, 35, 1));
    byte[] after = Files.readAllBytes(manifest);
    List<Integer> sectors = changedSectors(before);
    assertThat(sectors).hasSizeBetween(2, 5);

    for (int written = 0; written < (1 << sectors.size()) - 1; written++) {
      byte[] torn = before.clone();
      for (int i = 0; i < sectors.size(); i++) {
        System.arraycopy(after, sectors.get(i), torn, sectors.get(i), (written >> i & 1) * SECTOR);
      }
      restartWith(torn);
      assertThat(byId(catalog.rows())).isEqualTo(rows(0, 3, 1));
      catalog.insert(rows(3, 4, 1));
      catalog.reopen();
      assertThat(byId(catalog.rows())).isEqualTo(rows(0, 4, 1));
    }
  }

  @Test
  void twoTornAttemptsDoNotAddUpToACommit() throws IOException {
    byte[] before = Files.readAllBytes(manifest);
    catalog.insert(rows(3, 35, 1));
    byte[] mixed = Files.readAllBytes(manifest);
    restartWith(before);
    catalog.insert(rows(3, 35, 2));
    int first = changedSectors(before).get(0);
    System.arraycopy(Files.readAllBytes(manifest), first, mixed, first, SECTOR);

    restartWith(mixed);

    assertThat(byId(catalog.rows())).isEqualTo(rows(0, 3, 1));
  }

  @Test
  void damageToTheLastCommitIsNotTakenForATornOne() throws IOException {
    byte[] before = Files.readAllBytes(manifest);
    catalog.insert(rows(3, 35, 1));
    byte[] whole = Files.readAllBytes(manifest);

    for (int sector : changedSectors(before)) {
      for (int at = sector; at < sector + SECTOR; at += 17) {
        assertDamaged(flipped(whole, at));
      }
      byte[] zeroed = whole.clone();
      Arrays.fill(zeroed, sector, sector + SECTOR, (byte) 0);
      assertDamaged(zeroed);
    }
  }

  @Test
  void damageBeforeTheLogOrToTheFilesLengthIsReported() throws IOException {
    byte[] whole = Files.readAllBytes(manifest);
    int used = 36 + ManifestFile.open(manifest).orElseThrow().header().versionBytes();

    for (int at = 0; at < used; at += 3) {
      assertDamaged(flipped(whole, at));
    }
    for (int length : List.of(0, used, CommitLog.BLOCK_BYTES, whole.length - 1)) {
      assertDamaged(Arrays.copyOf(whole, length));
    }
  }

  @Test
  void aCommitThatTheDiskLostIsReportedIfAnotherFollowsIt() throws IOException {
    byte[] before = Files.readAllBytes(manifest);
    catalog.insert(rows(3, 4, 1));
    int lost = changedSectors(before).get(0);
    catalog.insert(rows(4, 5, 1));
    byte[] holed = Files.readAllBytes(manifest);
    System.arraycopy(before, lost, holed, lost, SECTOR);

    assertDamaged(holed);
  }

  @Test
  void aRunOfInsertsSharesOneLease() throws IOException {
    try (TestCatalog.Statement first = catalog.begin();
        TestCatalog.Statement second = catalog.begin()) {
      first.table();
      catalog.insert(rows(3, 4, 1));
      assertThat(second.scan(List.of()).rows()).hasSize(4);
      assertThat(Durable.list(catalog.directory.resolve("leases")))
          .as("its owner and the lease")
          .hasSize(2);
    }
  }

  private List<Integer> changedSectors(byte[] before) throws IOException {
    byte[] after = Files.readAllBytes(manifest);
    assertThat(after).hasSameSizeAs(before);
    return IntStream.iterate(0, at -> at < before.length, at -> at + SECTOR)
        .filter(at -> !Arrays.equals(before, at, at + SECTOR, after, at, at + SECTOR))
        .boxed()
        .toList();
  }

  private static byte[] flipped(byte[] whole, int at) {
    byte[] damaged = whole.clone();
    damaged[at] ^= (byte) (1 << (at % 8));
    return damaged;
  }

  private void restartWith(byte[] content) throws IOException {
    Files.write(manifest, content);
    catalog.reopen();
  }

  private void assertDamaged(byte[] content) throws IOException {
    restartWith(content);
    assertThatThrownBy(catalog::rows).hasMessageContainingAll(manifest.toString(), "is damaged");
  }
}
