package dev.sluice.sql.operator;

import dev.sluice.runtime.order.RowBuffer;
import dev.sluice.runtime.pipeline.Relay;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.spi.context.MemoryAccount;

/** The last stage of a pipeline whose rows an operator needs all at once. */
record Collector(RowBuffer buffer) implements Stage {
  /** Runs a pipeline to its end, and returns the buffer with its rows. */
  static RowBuffer collect(Pipeline pipeline, RowBuffer buffer, StepMeter meter) {
    pipeline.then(meter.timing(new Collector(buffer))).drain();
    return buffer;
  }

  @Override
  public Sink open(Sink downstream, MemoryAccount memory) {
    return new Relay(downstream) {
      @Override
      public void accept(Rows rows) {
        // Columns are decoded and computed outside the lock.
        Rows loaded = Rows.of(rows.borrow());
        synchronized (buffer) {
          buffer.add(loaded);
        }
      }
    };
  }
}
