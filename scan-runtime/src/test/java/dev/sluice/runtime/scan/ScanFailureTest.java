package dev.sluice.runtime.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.scan.ScanRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScanFailureTest extends ScanFixture {
  private final CountingTable endless = new CountingTable(1000, Integer.MAX_VALUE);

  @Test
  void errorInAScannerFailsOnlyItsStatement() {
    CountingTable table = new CountingTable(100, 10);
    table.beforeBatch =
        first -> {
          if (first == 500) {
            throw new NoClassDefFoundError("gone");
          }
        };
    try (Execution execution = begin()) {
      assertThatThrownBy(() -> drain(execution.scan(table, table, IDS)))
          .isInstanceOf(SluiceException.class)
          .hasMessageContainingAll("test.numbers", "gone");
    }
    assertAllClosed(table);
    assertRuntimeStillScans();
  }

  @Test
  void cancelFailsTheConsumerAndClosesEverything() {
    try (Execution execution = begin()) {
      ScanNode scan = execution.scan(endless, endless, IDS);
      assertThat(scan.next()).isPresent();
      execution.cancel();
      assertThatThrownBy(scan::next).hasMessageContaining("cancelled");
      assertAllClosed(endless);
    }
  }

  @Test
  void timeoutNamesItsSetting() {
    try (Execution execution = begin("query_timeout=1")) {
      ScanNode scan =
          execution.scan(
              endless, endless, ScanRequest.of(CountingTable.NAME, List.of(), List.of(idBelow(0))));
      assertThatThrownBy(scan::next).hasMessageContaining("query_timeout");
      assertAllClosed(endless);
    }
  }

  @Test
  void stuckScannerIsAbandonedAndItsWorkerReplaced() throws Exception {
    replaceRuntime(options -> options.withCores(1));
    Semaphore entered = new Semaphore(0);
    Semaphore release = new Semaphore(0);
    endless.beforeBatch =
        first -> {
          entered.release();
          release.acquireUninterruptibly();
        };
    try (Execution execution = begin()) {
      ScanNode scan = execution.scan(endless, endless, IDS);
      CompletableFuture<?> consumer = CompletableFuture.runAsync(scan::next);
      entered.acquire();
      execution.cancel();
      assertThatThrownBy(consumer::get).hasMessageContaining("cancelled");
      assertRuntimeStillScans();
    } finally {
      release.release(100);
    }
  }

  @Test
  void memoryLimitNamesTheSettingAndTheBiggestHolder() {
    try (Execution execution = begin("exec_mem_limit=1MB")) {
      ScanNode scan = execution.scan(endless, endless, IDS);
      scan.addStage(
          new Stage() {
            @Override
            public Sink open(Sink downstream, MemoryAccount memory) {
              return rows -> memory.set(2 << 20);
            }

            @Override
            public String name() {
              return "a greedy operator";
            }
          });
      assertThatThrownBy(scan::next).hasMessageContainingAll("exec_mem_limit", "a greedy operator");
    }
    assertThat(runtime.memory.used()).isZero();
    assertRuntimeStillScans();
  }

  @Test
  void scanOnAClosedRuntimeFails() {
    try (Execution execution = begin()) {
      ScanNode scan = execution.scan(endless, endless, IDS);
      runtime.close();
      assertThatThrownBy(() -> drain(scan)).hasMessageContaining("closed");
      assertAllClosed(endless);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "split_batch_size=0,positive",
    "split_queue_capacity=-1,positive",
    "split_bach_size=3,Did you mean 'split_batch_size'"
  })
  void badSettingIsRefused(String setting, String remedy) {
    assertThatThrownBy(() -> begin(setting)).hasMessageContaining(remedy);
  }

  private void assertRuntimeStillScans() {
    CountingTable table = new CountingTable(10, 10);
    try (Execution execution = begin()) {
      assertThat(drain(execution.scan(table, table, IDS))).isEqualTo(range(0, 100));
    }
  }
}
