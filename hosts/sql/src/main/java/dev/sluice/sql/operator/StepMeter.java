package dev.sluice.sql.operator;

import dev.sluice.runtime.pipeline.Relay;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.runtime.profile.Profile;
import dev.sluice.spi.context.MemoryAccount;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** The rows, time and memory of one operator, over all its lanes. */
final class StepMeter {
  private final LongAdder rows = new LongAdder();
  private final LongAdder nanos = new LongAdder();
  private final AtomicLong held = new AtomicLong();
  private final AtomicLong peak = new AtomicLong();

  /** The stage that counts the operator's output. */
  Stage counting() {
    return (downstream, memory) ->
        new Relay(downstream) {
          @Override
          public void accept(Rows output) {
            rows.add(output.count());
            pass(output);
          }
        };
  }

  /** Times a stage without those after it. A column's loading counts where it is first used. */
  Stage timing(Stage stage) {
    return new Stage() {
      @Override
      public Sink open(Sink downstream, MemoryAccount memory) {
        return timed(stage.open(timed(downstream, -1), memory), 1);
      }

      @Override
      public String name() {
        return stage.name();
      }
    };
  }

  /** Does some of the operator's work on this thread. */
  <T> T time(Supplier<T> work) {
    long start = System.nanoTime();
    T result = work.get();
    nanos.add(System.nanoTime() - start);
    return result;
  }

  /** Notes what an account holds. The result may be closed by any thread. */
  MemoryAccount watch(MemoryAccount account) {
    return new MemoryAccount() {
      private volatile long own;

      @Override
      public void set(long bytes) {
        if (bytes != own) {
          change(bytes);
        }
      }

      private synchronized void change(long bytes) {
        account.set(bytes);
        peak.accumulateAndGet(held.addAndGet(bytes - own), Math::max);
        own = bytes;
      }
    };
  }

  void report(Profile step) {
    step.add("OutputRows", rows.sum());
    if (peak.get() > 0) {
      step.add("HeldBytes", peak.get());
    }
    if (nanos.sum() > 0) {
      step.addTime("OperatorTime", nanos.sum());
    }
  }

  private Sink timed(Sink sink, int sign) {
    return new Relay(sink) {
      @Override
      public void accept(Rows input) {
        long start = System.nanoTime();
        pass(input);
        nanos.add(sign * (System.nanoTime() - start));
      }
    };
  }
}
