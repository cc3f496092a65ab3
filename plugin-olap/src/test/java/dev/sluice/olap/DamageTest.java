package dev.sluice.olap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamageTest {
  private static final List<List<Object>> ROWS = SampleRows.rows(0, 40);

  private TestCatalog catalog;

  @BeforeEach
  void load(@TempDir Path directory) throws IOException {
    catalog = new TestCatalog(directory);
    catalog.create(SampleRows.DEFINITION);
    catalog.insert(ROWS);
  }

  @AfterEach
  void close() throws IOException {
    catalog.close();
  }

  @Test
  void aFlippedBitAnywhereInASegmentIsAnErrorThatNamesTheFile() throws IOException {
    Path file = catalog.dataFiles().get(0);
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at += 11) {
      byte[] damaged = whole.clone();
      damaged[at] ^= (byte) (1 << (at % 8));
      assertDamaged(file, damaged);
    }
    assertDamaged(file, Arrays.copyOf(whole, whole.length - 1));
    assertDamaged(file, new byte[0]);
    Files.write(file, whole);
    catalog.reopen();
    assertThat(SampleRows.shown(catalog.rows())).isEqualTo(SampleRows.shown(ROWS));
  }

  @Test
  void aPageThatIsDamagedAfterItWasReadIsCaughtToo() throws IOException {
    Path small = catalog.dataFiles().get(0);
    catalog.insert(SampleRows.rows(40, 3000));
    Path file =
        catalog.dataFiles().stream()
            .filter(other -> !other.equals(small))
            .findFirst()
            .orElseThrow();
    assertThat(catalog.rows()).hasSize(3000);

    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.write(ByteBuffer.wrap("damage".getBytes(UTF_8)), 1000);
    }

    assertThatThrownBy(catalog::rows).hasMessageContainingAll(file.toString(), "damaged");
    assertThatThrownBy(() -> catalog.call("compact"))
        .hasMessageContainingAll(file.toString(), "damaged");
    assertThat(catalog.dataFiles()).containsExactlyInAnyOrder(small, file);
  }

  @Test
  void aTableWithADamagedManifestKeepsItsDataUntilItIsDropped() throws IOException {
    Path manifest = catalog.directory.resolve("schemas/s/t");
    byte[] whole = Files.readAllBytes(manifest);
    assertDamaged(manifest, Arrays.copyOf(whole, whole.length / 2));
    assertThat(catalog.dataFiles()).hasSize(1);

    try (TestCatalog.Statement statement = catalog.begin()) {
      statement.scope.dropTable(TestCatalog.TABLE);
    }

    assertThat(catalog.dataFiles()).isEmpty();
  }

  @Test
  void aNewerFormatIsRefusedByItsVersion() throws IOException {
    Path manifest = catalog.directory.resolve("schemas/s/t");
    byte[] whole = Files.readAllBytes(manifest);
    whole[4] = 99;
    Checksums.mend(whole, 0, 36);
    Files.write(manifest, whole);

    assertThatThrownBy(catalog::rows).hasMessageContainingAll("format version 99", "Upgrade");
  }

  private void assertDamaged(Path file, byte[] content) throws IOException {
    Files.write(file, content);
    catalog.reopen();
    assertThatThrownBy(catalog::rows)
        .hasMessageContaining(file.toString())
        .isInstanceOfSatisfying(
            SluiceException.class,
            e -> assertThat(e.kind()).isEqualTo(SluiceException.Kind.CORRUPT_DATA));
  }
}
