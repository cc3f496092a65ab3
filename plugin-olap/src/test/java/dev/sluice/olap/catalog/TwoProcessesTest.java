package dev.sluice.olap.catalog;

import static dev.sluice.olap.Accounts.byId;
import static dev.sluice.olap.Accounts.concat;
import static dev.sluice.olap.Accounts.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.olap.Accounts;
import dev.sluice.olap.TestCatalog;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class TwoProcessesTest {
  @TempDir Path directory;
  private TestCatalog catalog;

  @BeforeEach
  void load() throws IOException {
    catalog = OtherProcess.open(directory);
    catalog.create(Accounts.DEFINITION);
    catalog.insert(rows(0, 100, 1));
    catalog.insert(rows(100, 200, 1));
  }

  @AfterEach
  void close() throws IOException {
    catalog.close();
  }

  @Test
  void aSecondCommitterIsRefusedByNameWhileReadsGoOn() throws IOException {
    try (OtherProcess other = new OtherProcess(directory)) {
      assertThat(other.ask("lock")).isEqualTo("locked");

      assertThatThrownBy(() -> catalog.insert(rows(0, 5, 2)))
          .hasMessageContainingAll("table s.t", "process " + other.pid(), "olap.commit.wait_ms");
      catalog.reopen();
      assertThat(byId(catalog.rows())).isEqualTo(rows(0, 200, 1));
    }
    catalog.insert(rows(0, 5, 2));
    assertThat(byId(catalog.rows())).isEqualTo(concat(rows(0, 5, 2), rows(5, 200, 1)));
  }

  @Test
  void compactionHonoursAnotherProcesssLeaseUntilThatProcessDies() throws IOException {
    try (OtherProcess other = new OtherProcess(directory)) {
      other.ask("lease");
      catalog.delete(TestCatalog.less(Accounts.ID, 50L));
      catalog.call("compact");

      assertThat(catalog.dataFiles()).hasSize(3);
      assertThat(other.ask("count")).isEqualTo("200");
    }
    catalog.reopen();
    assertThat(catalog.dataFiles()).hasSize(1);
  }

  @Test
  void anotherProcesssFragmentCommitsAndItsRetriedTaskDoesNot() throws IOException {
    try (OtherProcess other = new OtherProcess(directory)) {
      try (TestCatalog.Statement statement = catalog.begin()) {
        Write write = statement.table().beginInsert();
        String task = "write " + HexFormat.of().formatHex(write.handle());
        other.ask(task);
        write.commit(List.of(HexFormat.of().parseHex(other.ask(task))));
      }
      assertThat(byId(catalog.rows())).isEqualTo(concat(rows(0, 50, 9), rows(50, 200, 1)));
      assertThat(catalog.dataFiles()).hasSize(3);

      other.ask("insert 60");

      assertThat(byId(catalog.rows()))
          .as("its commit is seen at once")
          .isEqualTo(concat(rows(0, 60, 9), rows(60, 200, 1)));
    }
  }

  @Test
  void aDiskThatFillsDuringALoadOrCompactionLeavesTheTableAsItWas() throws IOException {
    catalog.insert(rows(200, 30_000, 1));
    List<Path> files = catalog.dataFiles();
    // Past this limit on a file's size, writes fail as they do on a full disk.
    try (OtherProcess other = new OtherProcess(directory, "ulimit -f 100")) {
      assertThat(List.of(other.ask("insert 30000"), other.ask("compact")))
          .allSatisfy(
              reply -> assertThat(reply).contains("table s.t", "File too large", "has room"));

      assertThat(catalog.dataFiles()).isEqualTo(files);
      assertThat(byId(catalog.rows()).equals(rows(0, 30_000, 1))).isTrue();
      assertThat(other.ask("insert 3")).isEqualTo("done");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aDiskThatFillsAsTheManifestIsRewrittenLeavesTheTableAsItWas() throws IOException {
    for (int commits = 2; commits < 8; commits++) {
      catalog.insert(rows(0, 1, 1));
    }
    List<Path> files = catalog.dataFiles();
    Files.createSymbolicLink(files.get(0).resolveSibling("manifest.next"), Path.of("/dev/full"));

    assertThatThrownBy(() -> catalog.insert(rows(0, 5, 2))).hasMessageContaining("No space left");

    assertThat(catalog.dataFiles()).isEqualTo(files);
    assertThat(byId(catalog.rows())).isEqualTo(rows(0, 200, 1));
    catalog.insert(rows(0, 5, 2));
  }
}
