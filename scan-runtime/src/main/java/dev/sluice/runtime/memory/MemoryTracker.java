package dev.sluice.runtime.memory;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** One statement's memory, by holder. Safe for any thread. */
public final class MemoryTracker implements AutoCloseable {
  private final MemoryPool pool;
  private final long limit;
  private final Map<String, Long> byHolder = new HashMap<>();
  private long used;
  private long peak;
  private boolean closed;

  public MemoryTracker(MemoryPool pool, long limit) {
    this.pool = pool;
    this.limit = limit;
  }

  /** Opens an account. Accounts with the same name count as one holder in messages. */
  public MemoryAccount account(String holder) {
    return new MemoryAccount() {
      private long held;

      @Override
      public void set(long bytes) {
        if (bytes != held) {
          change(holder, bytes - held);
          held = bytes;
        }
      }
    };
  }

  public long limit() {
    return limit;
  }

  /** The most that the statement has held at once. */
  public synchronized long peak() {
    return peak;
  }

  /** Gives back what the accounts still hold. Later changes to them do nothing. */
  @Override
  public synchronized void close() {
    pool.take(-used);
    used = 0;
    closed = true;
  }

  private synchronized void change(String holder, long bytes) {
    if (closed) {
      return;
    }
    if (bytes > 0 && used + bytes > limit) {
      throw refusal(
          "The statement needs more than exec_mem_limit, " + limit + " bytes",
          holder,
          bytes,
          "Raise exec_mem_limit, or read less at once.");
    }
    if (!pool.take(bytes)) {
      throw refusal(
          "Running statements together need more than "
              + pool.capacity()
              + " bytes, the most that any exec_mem_limit allows in this heap",
          holder,
          bytes,
          "Run fewer at once, or give the JVM a larger heap.");
    }
    byHolder.merge(holder, bytes, Long::sum);
    used += bytes;
    peak = Math.max(peak, used);
  }

  private SluiceException refusal(String problem, String holder, long bytes, String remedy) {
    Map<String, Long> wanted = new HashMap<>(byHolder);
    wanted.merge(holder, bytes, Long::sum);
    Map.Entry<String, Long> biggest =
        Collections.max(wanted.entrySet(), Map.Entry.comparingByValue());
    return new SluiceException(
        SluiceException.Kind.LIMIT_EXCEEDED,
        problem
            + ". Its biggest holder is "
            + biggest.getKey()
            + ", with "
            + biggest.getValue()
            + " bytes, and nothing spills to disk. "
            + remedy);
  }
}
