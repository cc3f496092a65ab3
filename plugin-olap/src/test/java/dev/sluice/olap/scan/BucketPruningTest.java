package dev.sluice.olap.scan;

import static dev.sluice.olap.TestCatalog.equal;
import static dev.sluice.olap.TestCatalog.less;
import static dev.sluice.olap.TestCatalog.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.olap.TestCatalog;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BucketPruningTest {
  private static final Column A = new Column("a", Type.INT);
  private static final Column B = new Column("b", Type.STRING);
  private static final Column C = new Column("c", Type.BIGINT);
  private static final TableDefinition TABLE =
      TableDefinition.of(TestCatalog.TABLE, List.of(A, B, C));

  private TestCatalog catalog;

  @BeforeEach
  void open(@TempDir Path directory) {
    catalog = new TestCatalog(directory);
  }

  @AfterEach
  void close() throws IOException {
    catalog.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "tinyint|%d",
        "smallint|-%d",
        "int|%d",
        "bigint|9%d000000000",
        "float|%d.5",
        "double|-%d.25",
        "decimal(9,2)|%d.1",
        "decimal(18,2)|%d.1",
        "decimal(38,2)|-%d00000000000000000000000",
        "varchar(9)|é%d",
        "char(3)|%d",
        "binary|ff%d",
        "date|19%d-02-03",
        "timestamp|20%d-01-01 01:02:03.5",
        "timestamp with local time zone|20%d-01-01 00:00"
      })
  void eachKeyOfAnyTypeGoesToOneTablet(String typeName, String pattern) throws IOException {
    Column key = new Column("k", Type.parse(typeName));
    List<Object> values =
        IntStream.range(10, 90)
            .mapToObj(
                n ->
                    ValueText.parse(key.type(), String.format(Locale.ROOT, pattern, n))
                        .orElseThrow())
            .toList();
    catalog.create(
        TableDefinition.of(TestCatalog.TABLE, List.of(key, C))
            .withKey(new Key(List.of("k"), true))
            .withDistribution(new Distribution(List.of("k"), 16)));
    catalog.insert(
        IntStream.range(0, values.size()).mapToObj(n -> row(values.get(n), (long) n)).toList());
    catalog.insert(List.of(row(null, -1L)));

    TestCatalog.Result found =
        catalog.scan(List.of(new Or(List.of(new In(key, values.subList(3, 9)), new IsNull(key)))));

    assertThat(found.rows())
        .extracting(row -> row.get(1))
        .containsExactlyInAnyOrder(-1L, 3L, 4L, 5L, 6L, 7L, 8L);
    assertThat(found.count(OlapCounters.TABLETS)).isBetween(2L, 7L);
    assertPairs(found, 7 * found.count(OlapCounters.TABLETS), 7);
    assertThat(found.count("RowsRead")).isEqualTo(7);
  }

  @Test
  void withoutPruningEveryChosenTabletGetsEveryKey() throws IOException {
    load(keyed(List.of("a"), List.of("a")));
    List<Predicate> keys = List.of(new In(A, List.of(1L, 2L, 3L, 4L, 5L)));

    TestCatalog.Result on = catalog.scan(keys);
    TestCatalog.Result off = catalog.scan(keys, "enable_scan_key_bucket_prune=false");

    long tablets = on.count(OlapCounters.TABLETS);
    assertThat(off.rows()).hasSize(50).containsExactlyInAnyOrderElementsOf(on.rows());
    assertPairs(on, 5 * tablets, 5);
    assertPairs(off, 5 * tablets, 5 * tablets);
  }

  @Test
  void compositeKeysAreTheProductOfListsOrTheTuplesOfAnOr() throws IOException {
    load(keyed(List.of("a", "b"), List.of("b", "a")));

    TestCatalog.Result product =
        catalog.scan(List.of(new In(A, List.of(1L, 2L, 3L)), new In(B, List.of("b1", "b2"))));
    TestCatalog.Result tuples =
        catalog.scan(
            List.of(
                new Or(
                    LongStream.range(0, 4)
                        .<Predicate>mapToObj(n -> new And(List.of(equal(B, "b" + n), equal(A, n))))
                        .toList())));

    assertThat(product.rows()).hasSize(6);
    assertPairs(product, 6 * product.count(OlapCounters.TABLETS), 6);
    assertThat(tuples.rows()).hasSize(4);
    assertPairs(tuples, 4 * tuples.count(OlapCounters.TABLETS), 4);
  }

  @Test
  void aKeyGoesToItsOwnPartitionOnly() throws IOException {
    load(
        keyed(List.of("a"), List.of("a"))
            .withPartitioning(
                new Partitioning.ByRange(
                    "a",
                    List.of(
                        new Partitioning.Range("low", Optional.of("50")),
                        new Partitioning.Range("high", Optional.of("100"))))));

    TestCatalog.Result found = catalog.scan(List.of(new In(A, List.of(1L, 49L, 50L, 500L))));

    assertThat(found.rows()).hasSize(30);
    assertPairs(found, 4 * found.count(OlapCounters.TABLETS), 3);
    assertThat(
            catalog
                .scan(List.of(new Comparison(A, Comparison.Operator.GREATER_OR_EQUAL, 50L)))
                .count(OlapCounters.TABLETS))
        .isEqualTo(16);
    assertThat(catalog.scan(List.of(less(A, 50L))).count(OlapCounters.TABLETS)).isEqualTo(16);
  }

  @Test
  void rangesCoalescedKeysAndPartialKeysAreNotPruned() throws IOException {
    load(keyed(List.of("a", "b"), List.of("a", "b")));

    TestCatalog.Result range = catalog.scan(List.of(less(A, 3L)));
    TestCatalog.Result coalesced =
        catalog.scan(List.of(new In(A, List.of(1L, 5L, 9L)), equal(B, "b1")), "max_scan_key_num=2");
    TestCatalog.Result partial = catalog.scan(List.of(new In(A, List.of(1L, 5L))));

    assertThat(List.of(range.rows().size(), coalesced.rows().size(), partial.rows().size()))
        .containsExactly(30, 3, 20);
    assertPairs(range, 16, 16);
    assertPairs(coalesced, 16, 16);
    assertPairs(partial, 32, 32);
  }

  @Test
  void aDistributionColumnOutsideTheKeyStillChoosesTablets() throws IOException {
    load(keyed(List.of("a"), List.of("c")));

    TestCatalog.Result found = catalog.scan(List.of(equal(C, 77L)));

    assertThat(found.rows()).containsExactly(row(7L, "b7", 77L));
    assertThat(found.count(OlapCounters.TABLETS)).isEqualTo(1);
  }

  @Test
  void aTabletWithNoKeysOpensNoSegment() throws IOException {
    catalog.create(keyed(List.of("a"), List.of("a")));
    catalog.insert(LongStream.range(0, 50).mapToObj(n -> row(n % 2 * 2, "b" + n, 0L)).toList());
    Path other = catalog.dataFiles().get(0);
    catalog.insert(List.of(row(1L, "wanted", 0L)));
    catalog.reopen();
    Files.delete(other);

    TestCatalog.Result found = catalog.scan(List.of(equal(A, 1L)));

    assertThat(found.rows()).containsExactly(row(1L, "wanted", 0L));
    assertThat(found.count(OlapCounters.SEGMENTS)).isEqualTo(1);
    assertThatThrownBy(catalog::rows).hasMessageContaining(other.toString());
  }

  @Test
  void theParallelSettingsDecideHowATabletIsSplit() throws IOException {
    catalog.create(TABLE);
    for (int insert = 0; insert < 2; insert++) {
      catalog.insert(LongStream.range(0, 4000).mapToObj(n -> row(n, "b", n)).toList());
    }
    String fine = "parallel_scan_min_rows_per_scanner=1";

    assertThat(catalog.scan(List.of(), fine, "enable_parallel_scan=false").count("SplitsGenerated"))
        .isEqualTo(1);
    assertThat(
            catalog
                .scan(List.of(), fine, "parallel_scan_strategy=segments")
                .count("SplitsGenerated"))
        .isEqualTo(2);
    assertThat(
            catalog.scan(List.of(), fine, "parallel_scan_strategy=rows").count("SplitsGenerated"))
        .isGreaterThan(2);
  }

  private static TableDefinition keyed(List<String> key, List<String> hashed) {
    return TABLE.withKey(new Key(key, false)).withDistribution(new Distribution(hashed, 16));
  }

  private void load(TableDefinition definition) throws IOException {
    catalog.create(definition);
    catalog.insert(LongStream.range(0, 1000).mapToObj(n -> row(n / 10, "b" + n % 10, n)).toList());
  }

  private static void assertPairs(TestCatalog.Result result, long before, long after) {
    assertThat(
            List.of(
                result.count(OlapCounters.KEY_RANGES_BEFORE),
                result.count(OlapCounters.KEY_RANGES_AFTER)))
        .containsExactly(before, after);
  }
}
