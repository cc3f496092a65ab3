package dev.sluice.hive.split;

import static dev.sluice.hive.Failures.assertFails;
import static dev.sluice.hive.TestCatalog.row;
import static dev.sluice.hive.TestCatalog.write;
import static dev.sluice.spi.SluiceException.Kind.NOT_FOUND;
import static dev.sluice.spi.SluiceException.Kind.UNSUPPORTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.hive.TestCatalog;
import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Sample;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.storage.InputFile;
import dev.sluice.storage.local.LocalStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HiveScanTest {
  private static final Column ID = new Column("id", Type.INT);
  private static final Column P = new Column("p", Type.INT);

  @TempDir private Path base;
  private Path data;
  private TestCatalog catalog;

  @BeforeEach
  void open() throws IOException {
    data = base.resolve("data 100%25");
    catalog = TestCatalog.in(base);
  }

  @AfterEach
  void close() throws IOException {
    catalog.close();
  }

  @Test
  void hiddenNamesAndEmptyFilesAreNotData() throws Exception {
    write(data.resolve("a"), "1\n");
    write(data.resolve("sub/deeper/b"), "2\n");
    for (String hidden : List.of("_SUCCESS", ".a.crc", "_temporary/0/c", "sub/.staging/d")) {
      write(data.resolve(hidden), "9\n");
    }
    write(data.resolve("empty"), "");
    catalog.external("t", data, "id int");
    assertThat(catalog.rows("t")).containsExactlyInAnyOrder("1", "2");
    assertThat(catalog.splits("t")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"99, 99", "100, 100", "109, 109", "110, 100 10", "305, 100 100 105"})
  void shortLastPieceJoinsTheOneBefore(int length, String pieces) throws Exception {
    write(data.resolve("a"), "\n".repeat(length));
    catalog.external("t", data, "id int");
    catalog.set(SplitRules.FILE_SPLIT_SIZE, 100L);
    for (boolean streaming : List.of(true, false)) {
      catalog.set(RuntimeSettings.ENABLE_STREAMING_SPLITS, streaming);
      assertThat(catalog.splits("t"))
          .map(split -> Long.toString(split.length()))
          .containsExactly(pieces.split(" "));
    }
  }

  @Test
  void compressedTextIsOneSplit() throws Exception {
    catalog.external("t", data, "id int");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(data.resolve("a.gz")))) {
      out.write("1\n2\n".getBytes(UTF_8));
    }
    catalog.set(SplitRules.FILE_SPLIT_SIZE, 1L);
    assertThat(catalog.splits("t")).hasSize(1);
    assertThat(catalog.rows("t")).containsExactly("1", "2");
  }

  @Test
  void fileThatVanishesIsAnErrorAndNotFewerRows() throws IOException {
    catalog.external("t", data, "id int");
    Files.createSymbolicLink(data.resolve("gone"), base.resolve("nowhere"));
    assertFails(() -> catalog.rows("t"), NOT_FOUND, "gone", "does not exist");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1\n", "1\n2\n3\n"})
  void fileRewrittenAfterItsListingIsAnError(String rewritten) throws Exception {
    write(data.resolve("a"), "1\n2\n");
    catalog.external("t", data, "id int");
    HiveSplit split = catalog.splits("t").get(0);
    write(data.resolve("a"), rewritten);
    assertThatThrownBy(
            () -> {
              try (InputFile file = new LocalStore().open(split.file().entry())) {
                file.read(0, (int) split.length());
              }
            })
        .hasMessageContaining("since it was listed");
  }

  @Test
  void missingDirectoryHasNoRowsAndSaysSo() throws IOException {
    catalog.external("t", data, "id int");
    assertThat(catalog.warnings()).singleElement().asString().contains("did not exist");
    Files.delete(data);
    assertThat(catalog.rows("t")).isEmpty();
    assertThat(catalog.warnings()).singleElement().asString().contains("does not exist");
  }

  @Test
  void deltaLogInTheDirectoryIsRefused() throws IOException {
    catalog.external("t", data, "id int");
    write(data.resolve("_delta_log/0.json"), "{}");
    assertFails(() -> catalog.rows("t"), UNSUPPORTED, "Delta Lake");
    assertFails(() -> catalog.external("u", data, "id int"), UNSUPPORTED, "Delta Lake");
  }

  @Test
  void limitListsAboutWhatItReads() throws IOException {
    for (int file = 0; file < 500; file++) {
      write(data.resolve("p=" + file % 100 + "/" + file), "1\n".repeat(10));
    }
    catalog.external("flat", data, "id int");
    catalog.external("t", data, "id int, p int", "p");
    catalog.repair("t");
    for (String table : List.of("flat", "t")) {
      assertThat(catalog.rows(table, request -> request.withLimit(10))).hasSize(10);
      assertThat(catalog.counter(Counters.FILES_LISTED)).as(table).isLessThan(50);
    }
    assertThat(catalog.rows("t", request -> request.withLimit(9999))).hasSize(5000);
    assertThat(catalog.counter(Counters.FILES_LISTED)).isEqualTo(500);
  }

  @Test
  void onlyConjunctsThatPartitionsSettleAreGuaranteed() throws IOException {
    partitioned();
    Predicate onKey = new Not(new In(P, List.of(1L, 2L)));
    Predicate mixed = new Or(List.of(new IsNull(P), new In(ID, List.of(5L))));
    catalog.run(
        scope ->
            assertThat(catalog.scan(scope, "t", all -> all, onKey, mixed).residual())
                .containsExactly(mixed));
    assertThat(catalog.counter(Counters.FILES_LISTED)).isZero();
    assertThat(catalog.rows("t", onKey, mixed)).containsExactly("5|5");
    assertThat(catalog.counter(Counters.FILES_LISTED)).isEqualTo(18);
  }

  @Test
  void runtimeFilterPrunesPartitionsBeforeTheyAreListed() throws IOException {
    partitioned();
    catalog.run(
        scope -> {
          ScanNode scan = catalog.scan(scope, "t", all -> all);
          scan.addRuntimeFilter(
              CompletableFuture.completedFuture(List.of(new In(P, List.of(3L, 4L)))));
          assertThat(TestCatalog.drain(scan)).containsExactlyInAnyOrder("3|3", "4|4");
        });
    assertThat(catalog.counter(Counters.FILES_LISTED)).isEqualTo(2);
  }

  @Test
  void sampleTakesWholeFilesUntilItsSizeIsReached() throws IOException {
    for (int file = 10; file < 50; file++) {
      write(data.resolve("f" + file), (file + "\n").repeat(5));
    }
    catalog.external("t", data, "id int");
    assertThat(sample(Sample.Unit.PERCENT, 25, 7))
        .hasSize(50)
        .containsExactlyInAnyOrderElementsOf(sample(Sample.Unit.PERCENT, 25, 7))
        .containsAll(sample(Sample.Unit.PERCENT, 10, 7));
    assertThat(Set.copyOf(sample(Sample.Unit.PERCENT, 25, 8)))
        .hasSize(10)
        .isNotEqualTo(Set.copyOf(sample(Sample.Unit.PERCENT, 25, 7)));
    assertThat(sample(Sample.Unit.PERCENT, 0, 7)).isEmpty();
    assertThat(sample(Sample.Unit.PERCENT, 100, 7)).hasSize(200);
    assertThat(sample(Sample.Unit.ROWS, 11, 7)).hasSize(15);
    assertThat(sample(Sample.Unit.ROWS, 1000, 7)).hasSize(200);
  }

  @Test
  void estimateFollowsPruningAndListsLittle() throws IOException {
    catalog.create(catalog.define("t", "id int, p int", "p"));
    catalog.insert("t", IntStream.range(0, 4000).mapToObj(id -> row(id, id % 40)).toList());
    assertThat(estimate().rows()).isBetween(3000L, 5000L);
    assertThat(catalog.counter(Counters.FILES_LISTED)).isEqualTo(8);
    assertThat(estimate(new In(P, List.of(1L))).rows()).isEqualTo(100);
    assertThat(estimate(new IsNull(P)).rows()).isZero();
  }

  private void partitioned() throws IOException {
    for (int p = 0; p < 20; p++) {
      write(data.resolve("p=" + p + "/a"), p + "\n");
    }
    catalog.external("t", data, "id int, p int", "p");
    catalog.repair("t");
  }

  private List<String> sample(Sample.Unit unit, double amount, long seed) throws IOException {
    return catalog.rows("t", request -> request.withSample(new Sample(unit, amount, seed)));
  }

  private Scan.Estimate estimate(Predicate... conjuncts) throws IOException {
    return catalog.call(
        scope -> catalog.scan(scope, "t", all -> all, conjuncts).estimate().orElseThrow());
  }
}
