package dev.sluice.runtime.scan;

import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.scan.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One of a scan's parallel strands: reads split after split through its own chain of sinks, in
 * short turns.
 */
final class Lane implements Runnable {
  private static final long TURN_NANOS = 1_000_000;

  private enum Outcome {
    PAUSED,
    YIELDED,
    ENDED
  }

  private final ScannerContext context;
  private final ScanEnvironment environment;
  private final int backends;
  private final List<Stage> stages;
  private final Function<Sink, SplitReader> newReader;
  private final BooleanSupplier sampled;
  private final List<MemoryAccount> accounts = new ArrayList<>();
  private @Nullable Chain chain;
  private int backend;
  private volatile boolean hasSplit;

  private record Chain(SplitReader reader, Sink sink) {}

  /** {@code sampled} says that a sample is complete. */
  Lane(
      ScannerContext context,
      ScanEnvironment environment,
      int backends,
      List<Stage> stages,
      Function<Sink, SplitReader> newReader,
      BooleanSupplier sampled) {
    this.context = context;
    this.environment = environment;
    this.backends = backends;
    this.stages = stages;
    this.newReader = newReader;
    this.sampled = sampled;
  }

  boolean hasSplit() {
    return hasSplit;
  }

  @Override
  public void run() {
    Outcome outcome;
    do {
      outcome = turn();
    } while (outcome == Outcome.PAUSED && !context.park(this));
    if (outcome == Outcome.YIELDED) {
      context.submit(this);
    } else if (outcome == Outcome.ENDED) {
      end();
    }
  }

  private Outcome turn() {
    long start = System.nanoTime();
    try (Span span = environment.span("sluice.scanner")) {
      if (context.hasFailed()) {
        return Outcome.ENDED;
      }
      if (chain == null) {
        chain = openChain();
      }
      Outcome outcome = read(chain.reader(), chain.sink(), start);
      chain.reader().publishCounters();
      return outcome;
    } catch (Throwable e) {
      fail(e);
      return Outcome.ENDED;
    } finally {
      environment.profile.addTime(ScanCounters.SCANNER_TIME, System.nanoTime() - start);
    }
  }

  private Outcome read(SplitReader reader, Sink sink, long start) throws IOException {
    while (!context.hasFailed()) {
      if (context.isSatisfied() || sink.isSatisfied() || sampled.getAsBoolean()) {
        context.satisfy();
        sink.finish();
        return Outcome.ENDED;
      } else if (context.queue.isFull()) {
        return Outcome.PAUSED;
      } else if (reader.isReading()) {
        reader.readBatch();
      } else if (!openNextSplit(reader)) {
        if (!context.splits.isFinished()) {
          return Outcome.PAUSED;
        }
        sink.finish();
        return Outcome.ENDED;
      }
      long elapsed = System.nanoTime() - start;
      // A long turn also ends when no one waits, so that the profile shows progress.
      if (elapsed > TURN_NANOS && (context.isContended() || elapsed > 200 * TURN_NANOS)) {
        return Outcome.YIELDED;
      }
    }
    return Outcome.ENDED;
  }

  /** All backends are in this JVM, so a lane serves each of them in turn. */
  private boolean openNextSplit(SplitReader reader) throws IOException {
    hasSplit = false;
    for (int tried = 0; tried < backends; tried++) {
      backend = (backend + 1) % backends;
      List<Split> splits = context.splits.poll(backend, 1);
      if (!splits.isEmpty()) {
        hasSplit = true;
        reader.open(splits.get(0));
        return true;
      }
    }
    return false;
  }

  private Chain openChain() {
    Sink sink = rows -> context.queue.add(rows.own());
    for (int i = stages.size() - 1; i >= 0; i--) {
      MemoryAccount memory = environment.memory(stages.get(i).name());
      accounts.add(memory);
      sink = stages.get(i).open(sink, memory);
    }
    return new Chain(newReader.apply(sink), sink);
  }

  private void end() {
    try {
      if (chain != null) {
        chain.reader().close();
      }
    } catch (Throwable e) {
      fail(e);
    } finally {
      chain = null;
      accounts.forEach(MemoryAccount::close);
      context.ended(this);
    }
  }

  private void fail(Throwable cause) {
    environment.trace.fail(cause);
    context.fail(SluiceException.wrap(environment.profile.name() + " failed", cause));
  }
}
