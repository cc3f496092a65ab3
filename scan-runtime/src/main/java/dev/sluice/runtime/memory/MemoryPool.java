package dev.sluice.runtime.memory;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory that all statements of a process may hold together, so that none exhausts the heap.
 */
public final class MemoryPool {
  private final long capacity;
  private final AtomicLong used = new AtomicLong();

  public MemoryPool(long capacity) {
    this.capacity = capacity;
  }

  /** The bytes that statements hold now. */
  public long used() {
    return used.get();
  }

  long capacity() {
    return capacity;
  }

  /**
   * Takes bytes, or gives them back if negative. Returns false, and takes none, if they do not fit.
   */
  boolean take(long bytes) {
    if (used.addAndGet(bytes) > capacity && bytes > 0) {
      used.addAndGet(-bytes);
      return false;
    }
    return true;
  }
}
