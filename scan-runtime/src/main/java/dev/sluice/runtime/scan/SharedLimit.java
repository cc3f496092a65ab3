package dev.sluice.runtime.scan;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.Selection;
import java.util.concurrent.atomic.AtomicLong;

/** Lets a number of rows through in all, however many lanes push them. */
final class SharedLimit implements Stage {
  private final AtomicLong left;

  SharedLimit(long rows) {
    left = new AtomicLong(rows);
  }

  @Override
  public Sink open(Sink downstream, MemoryAccount memory) {
    return new Sink() {
      @Override
      public void accept(Rows rows) {
        long allowed = Math.min(rows.count(), left.getAndAdd(-rows.count()));
        if (allowed > 0) {
          downstream.accept(rows.narrow(Selection.prefix((int) allowed)));
        }
      }

      @Override
      public void finish() {
        downstream.finish();
      }

      @Override
      public boolean isSatisfied() {
        return left.get() <= 0 || downstream.isSatisfied();
      }
    };
  }
}
