package dev.sluice.runtime.scan;

import static dev.sluice.runtime.scan.CountingTable.ID;
import static dev.sluice.runtime.scan.CountingTable.NAME;
import static dev.sluice.runtime.scan.CountingTable.TWICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Sample;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScanNodeTest extends ScanFixture {
  private final CountingTable table = new CountingTable(300, 50);

  @ParameterizedTest
  @CsvSource({
    "true,3,1,1,1",
    "true,3,1,3,1",
    "true,7,2,3,4",
    "true,128,32,1,4",
    "true,128,32,3,1",
    "false,7,2,3,1"
  })
  void readsEveryRowOnce(boolean streaming, int batch, int capacity, int backends, int workers) {
    replaceRuntime(options -> options.withBackends(backends).withSplitWorkers(workers));
    try (Execution execution =
        begin(
            "enable_streaming_splits=" + streaming,
            "split_batch_size=" + batch,
            "split_queue_capacity=" + capacity)) {
      ScanNode scan = execution.scan(table, table, IDS);
      assertThat(drain(scan)).isEqualTo(range(0, 15_000));
      assertThat(scan.profile().counters())
          .containsEntry("SplitsGenerated", 300L)
          .containsEntry("RowsRead", 15_000L);
      assertThat(scan.profile().total("PeakQueuedSplits")).isBetween(1L, (long) batch * capacity);
      assertAllClosed(table);
    }
  }

  @Test
  void otherColumnsLoadOnlyForRowsThatPass() {
    try (Execution execution = begin()) {
      ScanNode scan =
          execution.scan(table, table, ScanRequest.of(NAME, List.of(TWICE), List.of(idBelow(3))));
      assertThat(drain(scan)).containsExactly(0L, 2L, 4L);
      assertThat(table.twiceLoaded).hasValue(3);
    }
  }

  @Test
  void conjunctThatTheScannerGuaranteesIsNotChecked() {
    table.scannersGuarantee = true;
    try (Execution execution = begin()) {
      assertThat(
              drain(
                  execution.scan(
                      table, table, ScanRequest.of(NAME, List.of(ID), List.of(idBelow(3))))))
          .hasSize(15_000);
    }
  }

  @Test
  void explainListsNothing() {
    try (Execution execution = begin()) {
      assertThat(
              execution
                  .scan(table, table, ScanRequest.of(NAME, List.of(TWICE), List.of(idBelow(3))))
                  .explain())
          .contains("Columns: twice", "Pushed predicates: none", "Residual predicates: id < 3")
          .anyMatch(line -> line.startsWith("Split mode: streaming"));
    }
    assertThat(table.listings).hasValue(0);
  }

  @Test
  void synchronousLimitCountsAllThatItListed() {
    try (Execution execution =
        begin("enable_streaming_splits=false", "split_batch_size=3", "split_queue_capacity=1")) {
      ScanNode scan = execution.scan(table, table, IDS.withLimit(1));
      assertThat(drain(scan)).hasSize(1);
      assertThat(scan.profile().total("SplitsGenerated")).isEqualTo(300);
    }
  }

  @Test
  void smallLimitListsAboutWhatItReads() {
    CountingTable huge = new CountingTable(1_000_000, 1);
    try (Execution execution = begin()) {
      ScanNode scan = execution.scan(huge, huge, IDS.withLimit(10));
      assertThat(drain(scan)).hasSize(10);
      assertThat(scan.profile().total("SplitsGenerated")).isLessThan(50);
      assertAllClosed(huge);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "LOCAL,0,5000,local",
    "FILES,0,5000,remote",
    "REMOTE,0,5000,remote",
    "REMOTE,1,5000,limited",
    "LOCAL,0,1023,limited"
  })
  void scannersRunOnThePoolThatSuitsTheScan(
      Scan.Locality locality, int cpuLimit, int limit, String pool) {
    Set<String> threads = ConcurrentHashMap.newKeySet();
    table.locality = locality;
    table.beforeBatch = first -> threads.add(Thread.currentThread().getName());
    try (Execution execution = begin("cpu_resource_limit=" + cpuLimit)) {
      ScanNode scan = execution.scan(table, table, IDS.withLimit(limit));
      assertThat(drain(scan)).hasSize(limit).doesNotHaveDuplicates();
      assertThat(scan.profile().facts()).containsEntry("ScannerPool", pool);
      assertThat(threads).anyMatch(name -> name.startsWith("sluice-" + pool) || limit < 1024);
      assertThat(scan.profile().total("NumScanners"))
          .isBetween(1L, pool.equals("limited") ? 1L : 16L);
    }
  }

  @Test
  void unreadScanHoldsBoundedMemoryAndNoWorker() {
    CountingTable endless = new CountingTable(1000, Integer.MAX_VALUE);
    try (Execution idle = begin();
        Execution busy = begin()) {
      assertThat(idle.scan(endless, endless, IDS).next()).isPresent();
      assertThat(drain(busy.scan(table, table, IDS))).hasSize(15_000);
      idle.close();
      assertThat(idle.profile().counters().get("PeakMemoryBytes")).isBetween(1L, 9L << 20);
      assertAllClosed(endless);
    }
  }

  @Test
  void runtimeFilterThatArrivesLateIsTakenUp() {
    CompletableFuture<List<Predicate>> filter = new CompletableFuture<>();
    table.beforeBatch =
        first -> {
          if (first == 5000) {
            filter.complete(List.of(idBelow(10)));
          }
        };
    try (Execution execution = begin("runtime_filter_wait_time_ms=0", "cpu_resource_limit=1")) {
      ScanNode scan = execution.scan(table, table, IDS);
      scan.addRuntimeFilter(filter);
      assertThat(drain(scan)).isEqualTo(range(0, 5000));
      assertThat(scan.profile().total("RowsRuntimeFiltered")).isEqualTo(10_000);
    }
  }

  @ParameterizedTest
  @CsvSource({"PERCENT,10,1300,1700", "ROWS,123,123,123"})
  void sampleRepeatsBySeed(Sample.Unit unit, int amount, int least, int most) {
    try (Execution execution = begin()) {
      LongFunction<List<Long>> sample =
          seed ->
              drain(execution.scan(table, table, IDS.withSample(new Sample(unit, amount, seed))));
      assertThat(sample.apply(7))
          .hasSizeBetween(least, most)
          .isEqualTo(sample.apply(7))
          .isNotEqualTo(sample.apply(8));
    }
  }
}
