package dev.sluice.kit;

import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The rule on scans that overlap. */
record ConcurrencyRules(Fixture sample) {
  private static final int CLIENTS = 4;

  void concurrentScans() throws IOException, InterruptedException, ExecutionException {
    interleave();
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try (ScanRuntime runtime =
        new ScanRuntime(ScanRuntime.Options.defaults().withBackends(3).withCores(4))) {
      List<Future<List<List<@Nullable Object>>>> answers = new ArrayList<>();
      for (int i = 0; i < 3 * CLIENTS; i++) {
        int hint = 1 + i % 3;
        answers.add(clients.submit(() -> readOn(runtime, hint)));
      }
      for (Future<List<List<@Nullable Object>>> answer : answers) {
        Bag.requireSame(
            Rule.CONCURRENT_SCANS,
            "on the runtime beside other statements",
            sample.rows(),
            answer.get());
      }
    } finally {
      clients.shutdownNow();
    }
  }

  /**
   * Takes turns between two scanners on one thread, which finds shared buffers without any luck.
   */
  private void interleave() throws IOException {
    try (Statement first = sample.begin();
        Statement second = sample.begin()) {
      Reading left = first.plan(sample.everything());
      Reading right = second.plan(sample.everything());
      List<Split> others = right.splits();
      List<List<@Nullable Object>> rows = new ArrayList<>();
      int turn = 0;
      for (Split split : left.splits()) {
        try (Scanner scanner = left.open(split)) {
          for (Optional<Batch> batch = scanner.next(); batch.isPresent(); batch = scanner.next()) {
            Split other = others.get(++turn % others.size());
            List<List<@Nullable Object>> unused = right.rows(List.of(other));
            rows.addAll(left.passing(scanner, batch.get()));
          }
        }
      }
      Bag.requireSame(
          Rule.CONCURRENT_SCANS, "with another scanner at work between calls", sample.rows(), rows);
    }
  }

  private List<List<@Nullable Object>> readOn(ScanRuntime runtime, int hint) throws IOException {
    PropertyValues settings =
        sample
            .subject()
            .settings()
            .with(RuntimeSettings.SPLIT_BATCH_SIZE, hint)
            .with(RuntimeSettings.SPLIT_QUEUE_CAPACITY, 1);
    try (Execution execution = runtime.begin("conformance", settings);
        StatementScope scope = sample.connector().begin(execution);
        ScanNode scan =
            execution.scan(
                sample.connector(),
                scope.table(sample.name()).orElseThrow(),
                sample.everything())) {
      List<List<@Nullable Object>> rows = new ArrayList<>();
      for (Optional<LoadedBatch> batch = scan.next(); batch.isPresent(); batch = scan.next()) {
        rows.addAll(Bag.rows(batch.get()));
      }
      return rows;
    }
  }
}
