package dev.sluice.example;

import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.runtime.scan.SplitReader;
import dev.sluice.runtime.split.SplitAssignment;
import dev.sluice.spi.Connector;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;

/** A host that runs its own tasks: each backend fetches splits, and reads them from their bytes. */
public final class OwnBackends {
  private OwnBackends() {}

  /** Counts the rows that each backend reads of a request. */
  public static List<Long> count(
      Execution execution, Connector connector, Table table, ScanRequest request, int backends)
      throws InterruptedException, ExecutionException {
    ExecutorService machines = Executors.newFixedThreadPool(backends);
    try (ScanNode scan = execution.scan(connector, table, request)) {
      SplitAssignment splits = scan.assignSplits();
      List<Future<Long>> tasks = new ArrayList<>();
      for (int i = 0; i < backends; i++) {
        int backend = i;
        tasks.add(
            machines.submit(
                () -> {
                  LongAdder rows = new LongAdder();
                  try (SplitReader reader =
                      execution.reader(
                          connector,
                          request,
                          scan.residual(),
                          passed -> rows.add(passed.count()))) {
                    drain(splits, backend, connector, reader);
                  } catch (IOException | RuntimeException e) {
                    // The other backends would wait for ever behind this one's full queue.
                    execution.cancel(SluiceException.wrap("Backend " + backend + " failed", e));
                    throw e;
                  }
                  return rows.sum();
                }));
      }
      List<Long> counts = new ArrayList<>();
      for (Future<Long> task : tasks) {
        counts.add(task.get());
      }
      return counts;
    } finally {
      machines.shutdownNow();
    }
  }

  private static void drain(
      SplitAssignment splits, int backend, Connector connector, SplitReader reader)
      throws IOException, InterruptedException {
    List<Split> fetched = splits.fetch(backend, 16);
    while (!fetched.isEmpty()) {
      for (Split split : fetched) {
        byte[] shipped = split.encode();
        reader.open(connector.decodeSplit(shipped));
        while (reader.isReading()) {
          reader.readBatch();
        }
      }
      fetched = splits.fetch(backend, 16);
    }
  }
}
