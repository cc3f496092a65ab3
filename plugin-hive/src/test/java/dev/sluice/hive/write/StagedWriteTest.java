package dev.sluice.hive.write;

import static dev.sluice.hive.Failures.assertFails;
import static dev.sluice.hive.TestCatalog.filesIn;
import static dev.sluice.hive.TestCatalog.row;
import static dev.sluice.hive.TestCatalog.write;
import static dev.sluice.spi.SluiceException.Kind.USER_ERROR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.hive.TestCatalog;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StagedWriteTest {
  @TempDir private Path base;
  private TestCatalog catalog;

  @BeforeEach
  void open() throws IOException {
    catalog = TestCatalog.in(base);
    catalog.create(catalog.define("t", "name varchar(3), p string", "p"));
  }

  @AfterEach
  void close() throws IOException {
    catalog.close();
  }

  @Test
  void commitThatFailsHalfWayLeavesNoFile() throws IOException {
    write(catalog.directory("t").resolve("p=b"), "a file where a directory should go");
    assertThatThrownBy(() -> catalog.insert("t", List.of(row("x", "a"), row("y", "b"))))
        .hasMessageContaining("p=b");
    assertThat(filesIn(catalog.directory("t"))).containsExactly("p=b");
    assertThat(catalog.partitions("t")).isEmpty();
  }

  @Test
  void valuesThatWouldNotReadBackAreRefused() throws IOException {
    assertFails(() -> catalog.insert("t", List.of(row("long", "a"))), USER_ERROR, "too long");
    assertFails(() -> catalog.insert("t", List.of(row("x", ""))), USER_ERROR, "as NULL");
    assertFails(
        () -> catalog.insert("t", List.of(row("x", "p".repeat(300)))), USER_ERROR, "255 bytes");
    assertThat(filesIn(catalog.directory("t"))).isEmpty();
  }

  @Test
  void abortedCreateLeavesNoDirectory() throws IOException {
    TableDefinition definition = catalog.define("u", "id int");
    catalog.run(
        scope -> {
          Write write = scope.beginCreate(definition);
          catalog.stage(write, definition.columns(), List.of(row(1)));
          write.abort();
        });
    assertThat(catalog.directory("u")).doesNotExist();
  }

  @Test
  void retriedTaskOfAnotherConnectorLeavesNoDoubleRows() throws IOException {
    Map<String, String> keys = Map.of("hive.warehouse.dir", "executors need no metastore");
    try (TestCatalog executor = new TestCatalog(base, "s", keys)) {
      catalog.run(
          scope -> {
            Table table = catalog.table(scope, "t");
            Write write = table.beginInsert();
            TestCatalog.Call<byte[]> task =
                unused ->
                    executor.stage(write, table.definition().columns(), List.of(row("x", "a")));
            executor.call(task);
            write.commit(List.of(executor.call(task)));
          });
    }
    assertThat(catalog.rows("t")).containsExactly("x|a");
    assertThat(filesIn(catalog.directory("t"))).hasSize(1);
  }

  @Test
  void shuffledRowsOfManyPartitionsGiveOneFileEach() throws IOException {
    catalog.insert("t", IntStream.range(0, 6000).mapToObj(i -> row("x", "v" + i % 60)).toList());
    assertThat(filesIn(catalog.directory("t"))).hasSize(60);
    assertThat(catalog.rows("t")).hasSize(6000);
  }

  @Test
  void moreRowsThanMayWaitInMemoryAllArrive() throws IOException {
    catalog.create(catalog.define("wide", "text string, p int", "p"));
    String text = "x".repeat(4000);
    catalog.insert("wide", IntStream.range(0, 25_000).mapToObj(i -> row(text, i % 20)).toList());
    Column p = new Column("p", Type.INT);
    assertThat(catalog.rows("wide", all -> ScanRequest.of(all.table(), List.of(p), List.of())))
        .hasSize(25_000)
        .filteredOn("7"::equals)
        .hasSize(1250);
  }

  @Test
  void partitionValuesOfEveryScalarTypeReadBack() throws IOException {
    catalog.create(
        catalog.define(
            "typed",
            "id int, b boolean, d date, s timestamp, m decimal(5,2), f float, c char(3)",
            "b",
            "d",
            "s",
            "m",
            "f",
            "c"));
    LocalDateTime time = LocalDateTime.parse("2024-01-31T08:00:00.120");
    catalog.insert(
        "typed",
        List.of(row(1, true, time.toLocalDate(), time, new BigDecimal("-1.50"), 0.5, "a")));
    assertThat(catalog.rows("typed"))
        .containsExactly("1|true|2024-01-31|2024-01-31T08:00:00.120|-1.50|0.5|a");
    assertThat(catalog.partitions("typed"))
        .containsExactly("b=true/d=2024-01-31/s=2024-01-31 08%3A00%3A00.12/m=-1.50/f=0.5/c=a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "ORC", "TEXTFILE"})
  void writersSideBySideFillTheSamePartitionsAndAnIdleOneLeavesNoFile(String format)
      throws IOException {
    TableDefinition definition =
        catalog.define("u", "id int, p int", "p").withStorage(TestCatalog.storage(format, null));
    catalog.run(
        scope -> {
          Write write = scope.beginCreate(definition);
          List<CompletableFuture<byte[]>> fragments = new ArrayList<>();
          for (int writer = 0; writer < 5; writer++) {
            int first = 1000 * writer;
            List<List<Object>> rows =
                IntStream.range(first, Math.min(4000, first + 1000))
                    .mapToObj(i -> row(i, i % 3))
                    .toList();
            fragments.add(stageAside(write, definition, rows));
          }
          write.commit(fragments.stream().map(CompletableFuture::join).toList());
        });

    assertThat(catalog.rows("u").stream().sorted().toList())
        .isEqualTo(IntStream.range(0, 4000).mapToObj(i -> i + "|" + i % 3).sorted().toList());
    assertThat(filesIn(catalog.directory("u"))).hasSize(4 * 3);
  }

  private CompletableFuture<byte[]> stageAside(
      Write write, TableDefinition definition, List<List<Object>> rows) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return catalog.stage(write, definition.columns(), rows);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        task -> new Thread(task).start());
  }
}
