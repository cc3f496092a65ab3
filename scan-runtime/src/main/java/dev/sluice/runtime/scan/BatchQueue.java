package dev.sluice.runtime.scan;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Carries a scan's batches from its lanes to its consumer. Lanes stop while it is full, so it holds
 * at most its capacity plus what each lane makes of one more batch.
 */
final class BatchQueue {
  /**
   * A waiting consumer is left asleep this long unless much arrives, as waking costs more than a
   * small batch.
   */
  private static final long GATHER_NANOS = 1_000_000;

  private static final long GATHER_BYTES = 512 * 1024;

  private record Entry(LoadedBatch batch, long bytes) {}

  private final long capacity;
  private final MemoryAccount memory;
  private final Deque<Entry> entries = new ArrayDeque<>();
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private volatile long bytes;
  private boolean impatient;
  private boolean ended;
  private @Nullable SluiceException failure;

  BatchQueue(long capacity, MemoryAccount memory) {
    this.capacity = capacity;
    this.memory = memory;
  }

  boolean isFull() {
    return bytes >= capacity;
  }

  void add(LoadedBatch batch) {
    Entry entry = new Entry(batch, batch.retainedBytes());
    lock.lock();
    try {
      if (failure == null) {
        resize(entry.bytes());
        entries.add(entry);
        if (impatient || bytes >= Math.min(capacity, GATHER_BYTES)) {
          changed.signal();
        }
      }
    } finally {
      lock.unlock();
    }
  }

  /** Marks the end, which the consumer sees after the last batch. */
  void end() {
    lock.lock();
    try {
      ended = true;
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  /** Drops the batches. The consumer gets the first failure from now on. */
  void fail(SluiceException cause) {
    lock.lock();
    try {
      failure = failure == null ? cause : failure;
      entries.clear();
      resize(-bytes);
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  /** Waits for a batch, or for the end. */
  Optional<LoadedBatch> take() throws InterruptedException {
    lock.lock();
    try {
      for (impatient = false; failure == null && entries.isEmpty() && !ended; impatient = true) {
        if (impatient) {
          changed.await();
        } else {
          long unused = changed.awaitNanos(GATHER_NANOS);
        }
      }
      if (failure != null) {
        throw failure;
      }
      Entry entry = entries.poll();
      resize(entry == null ? 0 : -entry.bytes());
      return Optional.ofNullable(entry).map(Entry::batch);
    } finally {
      lock.unlock();
    }
  }

  private void resize(long change) {
    long resized = bytes + change;
    memory.set(resized);
    bytes = resized;
  }
}
