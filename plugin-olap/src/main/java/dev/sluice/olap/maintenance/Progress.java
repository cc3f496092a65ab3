package dev.sluice.olap.maintenance;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;

/** Hears from a maintenance job after each small step, and stops it by throwing. */
public interface Progress {
  /** The job now holds about this many bytes of memory. */
  void holds(long bytes);

  /** Charges an account, and stops a job whose thread is interrupted. */
  static Progress of(MemoryAccount memory) {
    return bytes -> {
      if (Thread.currentThread().isInterrupted()) {
        throw new SluiceException(SluiceException.Kind.CANCELLED, "The statement was interrupted.");
      }
      memory.set(bytes);
    };
  }
}
