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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Several pipelines, each opened when the one before has ended, and all given the same stages. */
final class ChainedPipeline extends Pipeline {
  private final Iterator<Supplier<Pipeline>> parts;
  private final List<Consumer<Pipeline>> setUp = new ArrayList<>();
  private volatile boolean satisfied;
  private @Nullable Pipeline current;

  ChainedPipeline(List<Supplier<Pipeline>> parts) {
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
    while (batch.isEmpty() && (current = openNext()) != null) {
      batch = current.next();
    }
    return batch;
  }

  @Override
  void drain() {
    for (Pipeline part; (part = openNext()) != null; ) {
      part.drain();
    }
  }

  private @Nullable Pipeline openNext() {
    if (satisfied || !parts.hasNext()) {
      return null;
    }
    Pipeline part = parts.next().get();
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
