package dev.sluice.olap.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.olap.Accounts;
import dev.sluice.olap.TestCatalog;
import dev.sluice.olap.file.Durable;
import dev.sluice.olap.file.FileNames;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a real process at every kind of point in loads, deletes, compactions and cool-downs. */
class CrashTest {
  private static final int KILLS = Integer.getInteger("olap.kills", 10);

  @TempDir Path directory;

  @Test
  void afterAKillTheTableHasEveryAcknowledgedWriteAndNoPartOfAnother() throws Exception {
    Path tableDirectory;
    try (TestCatalog catalog = OtherProcess.open(directory)) {
      catalog.create(Accounts.DEFINITION);
      tableDirectory =
          catalog
              .directory
              .resolve("data")
              .resolve(Durable.list(catalog.directory.resolve("data")).get(0));
    }
    Random random = new Random(1);
    int done = -1;
    for (int kill = 0; kill < KILLS; kill++) {
      int acknowledged = runAndKill(tableDirectory, done, kill % 5, 1 + random.nextInt(4));

      try (TestCatalog catalog = OtherProcess.open(directory)) {
        List<List<Object>> rows = Accounts.byId(catalog.rows());
        done = rows.equals(OtherProcess.rowsAfter(acknowledged)) ? acknowledged : acknowledged + 1;
        assertThat(rows.equals(OtherProcess.rowsAfter(done)))
            .as("the rows after step %d or the next", acknowledged)
            .isTrue();
        assertNoLeftovers(catalog, tableDirectory);
      }
    }
  }

  @Test
  void whatADeadProcessStagedIsRemovedButWhatALiveOneStagedIsNot() throws IOException {
    try (TestCatalog catalog = OtherProcess.open(directory);
        OtherProcess other = new OtherProcess(directory)) {
      catalog.create(Accounts.DEFINITION);
      assertThat(List.of(other.ask("stage"), other.ask("create"))).containsOnly("done");

      catalog.reopen();
      assertThat(catalog.rows()).isEmpty();
      assertThat(catalog.dataFiles()).hasSize(2);

      other.kill();
      catalog.reopen();
      assertThat(catalog.rows()).isEmpty();
      assertThat(catalog.dataFiles()).isEmpty();
      assertThat(Durable.list(catalog.directory.resolve("data"))).hasSize(1);
    }
  }

  /** Kills the process after some changes to the table's files in a step of one kind. */
  private int runAndKill(Path tableDirectory, int done, int kind, int changes) throws Exception {
    int acknowledged = done;
    try (OtherProcess other = new OtherProcess(directory);
        WatchService watcher = directory.getFileSystem().newWatchService()) {
      other.send("steps " + (done + 1));
      while ((acknowledged + 1) % 5 != kind) {
        acknowledged = Integer.parseInt(other.reply());
      }
      tableDirectory
          .resolve("../../schemas/s")
          .register(watcher, StandardWatchEventKinds.ENTRY_MODIFY);
      tableDirectory.register(
          watcher,
          StandardWatchEventKinds.ENTRY_CREATE,
          StandardWatchEventKinds.ENTRY_MODIFY,
          StandardWatchEventKinds.ENTRY_DELETE);
      for (int seen = 0; seen < changes; ) {
        WatchKey key = watcher.take();
        seen += key.pollEvents().size();
        key.reset();
      }
      other.kill();
      for (String line = other.reply(); line != null; line = other.reply()) {
        acknowledged = Integer.parseInt(line);
      }
    }
    return acknowledged;
  }

  private void assertNoLeftovers(TestCatalog catalog, Path tableDirectory) throws IOException {
    Path file = catalog.directory.resolve("schemas/s/t");
    Manifest manifest =
        ManifestFile.open(file).orElseThrow().refresh(file).orElseThrow().manifest();
    assertThat(Durable.list(tableDirectory))
        .filteredOn(name -> !name.equals("lock"))
        .containsExactlyInAnyOrderElementsOf(manifest.files());
    assertThat(Durable.list(directory.resolve("cold").resolve(manifest.tableId())))
        .containsExactlyInAnyOrderElementsOf(
            manifest.files().stream().filter(FileNames::isCold).toList());
    assertThat(Durable.list(catalog.directory.resolve("leases")))
        .allMatch(name -> name.startsWith(ProcessHandle.current().pid() + "_"));
  }
}
