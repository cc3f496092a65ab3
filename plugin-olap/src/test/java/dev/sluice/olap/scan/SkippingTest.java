package dev.sluice.olap.scan;

import static dev.sluice.olap.TestCatalog.equal;
import static dev.sluice.olap.TestCatalog.less;
import static dev.sluice.olap.TestCatalog.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.olap.Accounts;
import dev.sluice.olap.TestCatalog;
import dev.sluice.olap.index.IndexEvaluator;
import dev.sluice.olap.segment.ZoneMap;
import dev.sluice.runtime.bitmap.Bitmap;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.predicate.IntegerSet;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.TableChange;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What zone maps, indexes and runtime filters save a scan from reading. */
class SkippingTest {
  private static final int ROWS = 80_000;
  private static final Column ID = new Column("id", Type.BIGINT);
  private static final Column TWICE = new Column("twice", Type.BIGINT);
  private static final Column COLOR = new Column("color", Type.STRING);
  private static TestCatalog catalog;

  @BeforeAll
  static void load(@TempDir Path directory) throws IOException {
    catalog = new TestCatalog(directory);
    catalog.create(
        TableDefinition.of(TestCatalog.TABLE, List.of(ID, TWICE, COLOR))
            .withKey(new Key(List.of("id"), false))
            .withDistribution(new Distribution(List.of("id"), 2)));
    catalog.insert(
        LongStream.range(0, ROWS).mapToObj(n -> row(n, 2 * n, "color" + n % 100)).toList());
    catalog.delete(equal(ID, 7L));
    catalog.alter(
        new TableChange.AddIndex(
            new Index("by_color", "color", Index.Kind.BITMAP, Optional.empty())));
  }

  @AfterAll
  static void close() throws IOException {
    catalog.close();
  }

  @Test
  void zoneMapsSkipRowsOfAColumnOutsideTheKey() throws IOException {
    TestCatalog.Result found = catalog.scan(List.of(less(TWICE, 100L)));

    assertThat(found.rows()).hasSize(49);
    assertThat(found.count(OlapCounters.ROWS_ZONE_FILTERED))
        .isEqualTo(ROWS - 2 * ZoneMap.ZONE_ROWS);
    assertThat(found.count(OlapCounters.ROWS_DELETED)).isEqualTo(1);
  }

  @Test
  void rowsAroundAFewDeletedOnesKeepTheirPlaces(@TempDir Path directory) throws IOException {
    List<List<Object>> rows =
        LongStream.range(0, 70_000).mapToObj(n -> row(n, 2 * n, "color" + n % 3)).toList();
    Set<Object> deleted = new HashSet<>(new Random(1).longs(900, 0, 70_000).boxed().toList());
    deleted.addAll(List.of(0L, 1023L, 1024L, 4095L, 4096L, 65_535L, 69_999L));
    List<List<Object>> live = rows.stream().filter(row -> !deleted.contains(row.get(0))).toList();
    try (TestCatalog own = new TestCatalog(directory)) {
      own.create(TableDefinition.of(TestCatalog.TABLE, List.of(ID, TWICE, COLOR)));
      own.insert(rows);
      own.delete(new In(ID, List.copyOf(deleted)));

      assertThat(Accounts.byId(own.rows()).equals(live)).isTrue();
      assertThat(
              Accounts.byId(own.rows(equal(COLOR, "color1")))
                  .equals(live.stream().filter(row -> row.get(2).equals("color1")).toList()))
          .isTrue();
    }
  }

  @Test
  void aCountThatAnIndexDecidesReadsNoColumn() throws IOException {
    try (TestCatalog.Statement statement = catalog.begin()) {
      List<Predicate> conjuncts = List.of(equal(COLOR, "color7"));
      statement.drain(statement.plan(List.of(), conjuncts));

      TestCatalog.Result again = statement.drain(statement.plan(List.of(), conjuncts));

      assertThat(again.rows()).hasSize(ROWS / 100 - 1);
      assertThat(again.count(IndexEvaluator.ROWS_BITMAP_FILTERED)).isEqualTo(ROWS - ROWS / 100);
      assertThat(again.count(Counters.SCAN_BYTES)).isZero();
    }
  }

  @Test
  void aRuntimeFilterOnTheKeyBecomesPrunedLookups() throws IOException {
    for (Predicate filter :
        List.of(new In(ID, List.of(5L, 7L, 60_000L)), new InBitmap(ID, members(5, 7, 60_000)))) {
      TestCatalog.Result found = filtered(filter);

      assertThat(found.rows()).extracting(row -> row.get(0)).containsExactlyInAnyOrder(5L, 60_000L);
      assertThat(found.count(OlapCounters.KEY_RANGES_AFTER)).isEqualTo(3);
      assertThat(found.count("RowsRead")).isEqualTo(2);
      assertThat(found.count(Counters.ROWS_RUNTIME_FILTERED)).isEqualTo(ROWS - 1 - 2);
    }
  }

  @Test
  void aBitmapSkipsTabletsByTheKeyAndZonesByAnyColumn() throws IOException {
    assertThat(filtered(new InBitmap(ID, members(5))).count(OlapCounters.TABLETS)).isEqualTo(1);

    TestCatalog.Result found = filtered(new InBitmap(TWICE, members(10, 11, 12)));

    assertThat(found.rows()).extracting(row -> row.get(0)).containsExactlyInAnyOrder(5L, 6L);
    assertThat(found.count("RowsRead")).isLessThanOrEqualTo(2 * ZoneMap.ZONE_ROWS);
    assertThat(found.count(Counters.ROWS_RUNTIME_FILTERED)).isEqualTo(ROWS - 1 - 2);
  }

  private static TestCatalog.Result filtered(Predicate filter) throws IOException {
    try (TestCatalog.Statement statement = catalog.begin()) {
      ScanNode scan = statement.plan(statement.columns(), List.of());
      scan.addRuntimeFilter(CompletableFuture.completedFuture(List.of(filter)));
      return statement.drain(scan);
    }
  }

  private static IntegerSet members(long... values) {
    return Arrays.stream(values).collect(Bitmap::new, Bitmap::add, Bitmap::addAll);
  }
}
