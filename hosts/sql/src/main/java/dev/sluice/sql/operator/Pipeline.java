package dev.sluice.sql.operator;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.data.LoadedBatch;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** A source of rows, and the stages that they go through before anything holds them. */
public abstract class Pipeline {
  /** The number of rows that operators put in a batch. */
  static final int BATCH_ROWS = 4096;

  Pipeline() {}

  /**
   * The batches that a supplier gives until it gives none, in that order, on the caller's thread.
   */
  public static Pipeline pulling(Execution execution, Supplier<Optional<LoadedBatch>> batches) {
    return new LocalPipeline(execution, () -> batches.get().map(Rows::of), false);
  }

  /** Gives {@code count} of some rows in memory, from any thread. */
  interface Slicer {
    Rows slice(long from, int count);
  }

  /** Rows that are at hand, a batch at a time. They keep their order unless they are drained. */
  static Pipeline slicing(Execution execution, long rowCount, Slicer slicer) {
    AtomicLong next = new AtomicLong();
    Supplier<Optional<Rows>> slices =
        () -> {
          long from = next.getAndAdd(BATCH_ROWS);
          return from >= rowCount
              ? Optional.empty()
              : Optional.of(slicer.slice(from, (int) Math.min(BATCH_ROWS, rowCount - from)));
        };
    return new LocalPipeline(execution, slices, rowCount > 4 * BATCH_ROWS);
  }

  /** Appends a stage, before the first row is asked for. */
  abstract Pipeline then(Stage stage);

  /** Says that only the first rows to leave the stages so far are needed. */
  abstract void expectOnly(long rows);

  /** The next batch to leave the last stage, which the caller owns. */
  abstract Optional<LoadedBatch> next();

  /** Runs to the end, in any order and on any threads, for a last stage that keeps what it gets. */
  void drain() {
    while (next().isPresent()) {
      // The rows stay in the last stage.
    }
  }
}
