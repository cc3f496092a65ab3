package dev.sluice.olap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.olap.encoding.Format;
import dev.sluice.olap.index.IndexEvaluator;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.text.Tokenizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens a catalog that each released format version wrote. A fixture is never written again: a new
 * version adds its own, by running this class's {@code main}.
 */
class FormatFixtureTest {
  private static final TableDefinition DEFINITION =
      SampleRows.DEFINITION
          .withDistribution(new Distribution(List.of("name"), 3))
          .withPartitioning(
              new Partitioning.ByRange(
                  "number",
                  List.of(
                      new Partitioning.Range("low", Optional.of("30")),
                      new Partitioning.Range("rest", Optional.empty()))))
          .withIndexes(
              List.of(
                  new Index("by_color", "color", Index.Kind.BITMAP, Optional.empty()),
                  new Index(
                      "by_text", "text", Index.Kind.INVERTED, Optional.of(Tokenizer.ENGLISH))))
          .withProperties(Map.of("disable_auto_compaction", "true"));

  @ParameterizedTest
  @ValueSource(ints = 1)
  void opensWholeAndTakesWrites(int version, @TempDir Path directory) throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(
            FormatFixtureTest.class.getResourceAsStream("format-" + version + ".zip"))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Files.createDirectories(directory.resolve(entry.getName()).getParent());
        Files.copy(zip, directory.resolve(entry.getName()));
      }
    }
    try (TestCatalog catalog = open(directory)) {
      try (TestCatalog.Statement statement = catalog.begin()) {
        assertThat(statement.table().definition()).isEqualTo(DEFINITION);
      }
      assertRows(catalog.rows(), 5, 400);
      for (int n = 5; n < 400; n += 13) {
        assertRows(catalog.rows(TestCatalog.equal(SampleRows.NAME, "name" + n)), n, n + 1);
      }
      TestCatalog.Result matched =
          catalog.scan(
              List.of(
                  new Match(SampleRows.TEXT, Match.Mode.PHRASE, Tokenizer.ENGLISH, "repeat 77")));
      assertRows(matched.rows(), 77, 78);
      assertThat(matched.count(IndexEvaluator.ROWS_INVERTED_FILTERED)).isPositive();
      assertThat(SampleRows.shown(catalog.rows(TestCatalog.equal(SampleRows.COLOR, "color1"))))
          .isEqualTo(
              SampleRows.shown(
                  SampleRows.rows(5, 400).stream()
                      .filter(row -> "color1".equals(row.get(2)))
                      .toList()));

      catalog.insert(SampleRows.rows(390, 410));
      catalog.call("compact");

      assertRows(catalog.rows(), 5, 410);
    }
  }

  @Test
  void theCurrentVersionHasAFixture() {
    assertThat(FormatFixtureTest.class.getResource("format-" + Format.VERSION + ".zip"))
        .isNotNull();
  }

  /** Writes the current version's fixture to the file that the argument names. */
  public static void main(String[] arguments) throws IOException {
    Path directory = Files.createTempDirectory("fixture");
    try (TestCatalog catalog = open(directory)) {
      catalog.create(DEFINITION);
      catalog.insert(SampleRows.rows(0, 100));
      catalog.call("cool_down");
      catalog.insert(SampleRows.rows(90, 400));
      // These stay in the manifest's log.
      catalog.insert(SampleRows.rows(70, 80));
      catalog.delete(TestCatalog.less(SampleRows.NUMBER, 5L));
    }
    try (ZipOutputStream zip =
            new ZipOutputStream(
                Files.newOutputStream(Path.of(arguments[0]), StandardOpenOption.CREATE_NEW));
        Stream<Path> files = Files.walk(directory)) {
      for (Path file :
          files.filter(Files::isRegularFile).filter(file -> !file.endsWith("lock")).toList()) {
        zip.putNextEntry(new ZipEntry(directory.relativize(file).toString()));
        Files.copy(file, zip);
      }
    }
  }

  private static TestCatalog open(Path directory) {
    return new TestCatalog(
        directory.resolve("hot"), "olap.remote.uri=" + directory.resolve("cold"));
  }

  private static void assertRows(List<List<Object>> rows, int from, int to) {
    assertThat(SampleRows.shown(rows)).isEqualTo(SampleRows.shown(SampleRows.rows(from, to)));
  }
}
