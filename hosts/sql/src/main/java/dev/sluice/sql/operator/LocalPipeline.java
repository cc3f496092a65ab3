package dev.sluice.sql.operator;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A pipeline whose source is in this process, and which the consumer's own thread drives. */
final class LocalPipeline extends Pipeline {
  private final Execution execution;
  private final Supplier<Optional<Rows>> source;
  private final List<Stage> stages = new ArrayList<>();
  private final Queue<LoadedBatch> ready = new ArrayDeque<>();
  private final MemoryAccount readyMemory;
  private long readyBytes;
  private boolean shareable;
  private @Nullable Lane lane;
  private boolean ended;

  /** {@code shareable} says that several threads may take rows from the source. */
  LocalPipeline(Execution execution, Supplier<Optional<Rows>> source, boolean shareable) {
    this.execution = execution;
    this.source = source;
    this.shareable = shareable;
    this.readyMemory = execution.memory("the batches that wait to be fetched");
  }

  @Override
  Pipeline then(Stage stage) {
    stages.add(stage);
    return this;
  }

  @Override
  void expectOnly(long rows) {
    // The source may be sorted, and then it matters which rows come first.
    shareable = false;
  }

  @Override
  Optional<LoadedBatch> next() {
    execution.checkCancelled();
    lane = lane == null ? new Lane(this::enqueue) : lane;
    while (ready.isEmpty() && !ended) {
      ended = !lane.step();
    }
    LoadedBatch batch = ready.poll();
    readyBytes -= batch == null ? 0 : batch.retainedBytes();
    readyMemory.set(readyBytes);
    return Optional.ofNullable(batch);
  }

  @Override
  void drain() {
    Runnable drainOne =
        () -> {
          Lane own = new Lane(rows -> {});
          while (own.step()) {
            // The rows stay in the last stage.
          }
        };
    execution.runAll(Collections.nCopies(shareable ? execution.cores() : 1, drainOne));
  }

  private void enqueue(Rows rows) {
    LoadedBatch batch = rows.own();
    readyBytes += batch.retainedBytes();
    if (!ready.isEmpty()) {
      readyMemory.set(readyBytes);
    }
    ready.add(batch);
  }

  private final class Lane {
    private final List<MemoryAccount> accounts = new ArrayList<>();
    private final Sink first;

    Lane(Sink last) {
      Sink sink = last;
      for (int i = stages.size() - 1; i >= 0; i--) {
        MemoryAccount memory = execution.memory(stages.get(i).name());
        accounts.add(memory);
        sink = stages.get(i).open(sink, memory);
      }
      first = sink;
    }

    /** Pushes one batch, or finishes the stages and returns false. */
    boolean step() {
      execution.checkCancelled();
      Optional<Rows> rows = first.isSatisfied() ? Optional.empty() : source.get();
      if (rows.isEmpty()) {
        first.finish();
        accounts.forEach(MemoryAccount::close);
      } else if (rows.get().count() > 0) {
        first.accept(rows.get());
      }
      return rows.isPresent();
    }
  }
}
