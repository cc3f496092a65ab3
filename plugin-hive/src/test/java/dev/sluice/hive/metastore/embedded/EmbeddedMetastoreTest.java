package dev.sluice.hive.metastore.embedded;

import static dev.sluice.hive.Failures.assertFails;
import static dev.sluice.hive.TestCatalog.filesIn;
import static dev.sluice.hive.TestCatalog.row;
import static dev.sluice.hive.TestCatalog.write;
import static dev.sluice.spi.SluiceException.Kind.CORRUPT_DATA;
import static dev.sluice.spi.SluiceException.Kind.UNSUPPORTED;
import static dev.sluice.spi.SluiceException.Kind.USER_ERROR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.TestCatalog;
import dev.sluice.hive.metastore.MetastoreContract;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbeddedMetastoreTest extends MetastoreContract {
  @Override
  protected Map<String, String> keys() {
    return Map.of("hive.warehouse.dir", "warehouse");
  }

  /** The fixture is in format 1. It must never be edited, and must always open. */
  @Test
  void formatOneOpensWhereverItsWarehouseIsCopied() throws Exception {
    Path fixture = Path.of(getClass().getResource("format-1").toURI());
    for (String file : filesIn(fixture)) {
      write(base.resolve("old").resolve(file), Files.readString(fixture.resolve(file)));
    }
    Map<String, String> keys =
        Map.of("hive.warehouse.dir", "old", "hive.metastore.dir", "old/metastore");
    try (TestCatalog old = new TestCatalog(base, "shop", keys)) {
      assertThat(old.rows("sales")).containsExactlyInAnyOrder("1|9.50|a/b", "2|0.25|west");
      old.insert("sales", List.of(row(3, BigDecimal.TEN, "north")));
      assertThat(old.partitions("sales"))
          .containsExactly("region=a%2Fb", "region=north", "region=west", "region=東京");

      old.run(
          scope ->
              assertThat(scope.tables("shop")).containsExactlyInAnyOrder("sales", "raw.notes"));
      TableDefinition notes = old.call(scope -> old.table(scope, "raw.notes").definition());
      assertThat(notes.columns())
          .isEqualTo(
              TestCatalog.columns(
                  "`größe` varchar(8), parts struct<`a b`:array<date>, c:map<string,double>>"));
      assertThat(notes.properties()).isEqualTo(Map.of("two words", "one\ntwo"));
      assertThat(notes.storage().orElseThrow().location()).contains("file:/data/raw notes");
      assertThat(notes.storage().orElseThrow().serdeProperties())
          .isEqualTo(Map.of("field.delim", "\t"));
    }
  }

  @Test
  void laterFormatIsRefused() throws IOException {
    write(base.resolve("warehouse/.metastore/format"), "2\n");
    assertFails(this::other, UNSUPPORTED, "format 2", "Upgrade");
    assertFails(() -> catalog.create(catalog.define("t", "id int")), UNSUPPORTED, "format 2");
  }

  @Test
  void nameThatEscapingMakesTooLongIsRefused() {
    String name = "a" + ".".repeat(100);
    assertFails(() -> catalog.create(catalog.define(name, "id int")), USER_ERROR, "too long");
    assertFails(() -> catalog.run(scope -> scope.createSchema(name)), USER_ERROR, "too long");
  }

  @Test
  void damagedTableFileIsNamed() throws IOException {
    write(base.resolve("warehouse/.metastore/schemas/" + catalog.schema() + "/t.table"), "id=1\n");
    assertFails(() -> catalog.exists("t"), CORRUPT_DATA, "t.table");
  }

  @ParameterizedTest
  @CsvSource({"p=1, p=7", "'\n', '\r\n'", "'\n=', '\n?'"})
  void damagedLogIsNamedAndNotCutOff(String text, String replacement) throws IOException {
    catalog.create(catalog.define("t", "id int, p int", "p"));
    catalog.insert("t", List.of(row(1, 1)));
    String damaged = Files.readString(log()).replace(text, replacement);
    Files.writeString(log(), damaged);

    try (TestCatalog restarted = other()) {
      assertFails(() -> restarted.rows("t"), CORRUPT_DATA, log().toString(), "checksum");
      assertFails(() -> restarted.insert("t", List.of(row(2, 2))), CORRUPT_DATA, "checksum");
    }
    assertThat(Files.readString(log())).isEqualTo(damaged);
  }

  @Test
  void changeThatACrashCutShortNeverHappened() throws IOException {
    catalog.create(catalog.define("t", "id int, p int", "p"));
    catalog.insert("t", List.of(row(1, 1)));
    Files.writeString(log(), "+p=7\n+p=8\n=1f", StandardOpenOption.APPEND);
    assertThat(catalog.partitions("t")).containsExactly("p=1");

    catalog.insert("t", List.of(row(2, 2)));
    try (TestCatalog restarted = other()) {
      assertThat(restarted.partitions("t")).containsExactly("p=1", "p=2");
    }
  }

  @Test
  void hundredThousandPartitionsCostOnlyThoseThatAreRead() throws IOException {
    catalog.external("t", base.resolve("data"), "id int, p int", "p");
    Files.writeString(
        log(),
        PartitionLog.change(
            IntStream.range(0, 100_000)
                .mapToObj(p -> "+p=" + p + "\n")
                .collect(Collectors.joining())));
    write(base.resolve("data/p=0/a"), "1\n");
    write(base.resolve("data/p=77777/a"), "2\n");

    assertThat(catalog.rows("t", request -> request.withLimit(1))).containsExactly("1|0");
    assertThat(catalog.counter(Counters.METASTORE_CALLS)).isLessThan(50);
    assertThat(catalog.rows("t", equal(new Column("p", Type.INT), 77_777L)))
        .containsExactly("2|77777");
    assertThat(catalog.counter(Counters.METASTORE_CALLS)).isEqualTo(2);
  }

  @Test
  void processesThatChangeItAtOnceLoseNothing() throws Exception {
    catalog.create(catalog.define("t", "id int, p string", "p"));
    Process second =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                SecondProcess.class.getName(),
                base.toString(),
                catalog.schema())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    assertThat(second.getInputStream().read()).isEqualTo('!');
    int added = 0;
    while (second.isAlive()) {
      SecondProcess.addPartition(catalog, "first" + added++);
    }
    assertThat(second.exitValue()).isZero();
    assertThat(catalog.partitions("t")).hasSize(added + SecondProcess.PARTITIONS);
  }

  @Test
  void readingWritesNothing() throws IOException {
    try (TestCatalog fresh = new TestCatalog(base, "s", Map.of("hive.warehouse.dir", "fresh"))) {
      assertThat(fresh.call(StatementScope::schemas)).isEmpty();
      assertThat(fresh.exists("t")).isFalse();
    }
    assertThat(base.resolve("fresh")).doesNotExist();
  }

  @Test
  void remoteWarehouseNeedsALocalMetastore() {
    assertFails(
        () -> new TestCatalog(base, "s", Map.of("hive.warehouse.dir", "s3://bucket/w")),
        USER_ERROR,
        "hive.metastore.dir");
  }

  private Path log() throws IOException {
    Path logs = base.resolve("warehouse/.metastore/partitions");
    return logs.resolve(filesIn(logs).get(0));
  }
}
