package dev.sluice.sql.operator;

import dev.sluice.runtime.pipeline.Relay;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Several pipelines, each opened when the one before has ended, and all given the same stages. */
final class ChainedPipeline extends Pipeline {
  /** Opens one of the pipelines, knowing whether it will be drained or asked for batches. */
  interface Part {
    Pipeline open(boolean drained);
  }

  private final Iterator<Part> parts;
  private final List<Consumer<Pipeline>> setUp = new ArrayList<>();
  private volatile boolean satisfied;
  private @Nullable Pipeline current;

  ChainedPipeline(List<Part> parts) {
    this.parts = parts.iterator();
    setUp.add(part -> part.then(this::watch));
  }

  @Override
  Pipeline then(Stage stage) {
    setUp.add(part -> part.then(stage));
    return this;
  }

  @Override
  void expectOnly(long rows) {
    setUp.add(part -> part.expectOnly(rows));
  }

  @Override
  Optional<LoadedBatch> next() {
    Optional<LoadedBatch> batch = current == null ? Optional.empty() : current.next();
    while (batch.isEmpty() && (current = openNext(false)) != null) {
      batch = current.next();
    }
    return batch;
  }

  @Override
  void drain() {
    for (Pipeline part; (part = openNext(true)) != null; ) {
      part.drain();
    }
  }

  private @Nullable Pipeline openNext(boolean drained) {
    if (satisfied || !parts.hasNext()) {
      return null;
    }
    Pipeline part = parts.next().open(drained);
    setUp.forEach(step -> step.accept(part));
    return part;
  }

  /** Notes whether a part ended because nothing more is wanted. */
  private Sink watch(Sink downstream, MemoryAccount memory) {
    return new Relay(downstream) {
      @Override
      public void accept(Rows rows) {
        pass(rows);
      }

      @Override
      public void finish() {
        if (isSatisfied()) {
          satisfied = true;
        }
        super.finish();
      }
    };
  }
}
