package dev.sluice.runtime.worker;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A fixed number of daemon threads that take tasks in turn, and exit when idle. */
public final class WorkerPool implements AutoCloseable {
  private static final long IDLE_SECONDS = 60;

  private final String name;
  private final int size;
  private final ThreadPoolExecutor threads;

  public WorkerPool(String name, int size) {
    this.name = name;
    this.size = size;
    this.threads =
        new ThreadPoolExecutor(
            size,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            daemons(name));
    threads.allowCoreThreadTimeOut(true);
  }

  /**
   * Makes threads that take nothing from the thread that happens to start them, which may be in a
   * plugin.
   */
  public static ThreadFactory daemons(String name) {
    AtomicInteger count = new AtomicInteger();
    return task -> {
      Thread thread =
          new Thread(null, task, "sluice-" + name + "-" + count.incrementAndGet(), 0, false);
      thread.setDaemon(true);
      thread.setContextClassLoader(WorkerPool.class.getClassLoader());
      return thread;
    };
  }

  public String name() {
    return name;
  }

  public int size() {
    return size;
  }

  /** The number of tasks that wait for a thread. */
  public int waiting() {
    return threads.getQueue().size();
  }

  /** The number of tasks that are running. */
  public int active() {
    return threads.getActiveCount();
  }

  /** Refuses new tasks. Those that were accepted still run. */
  @Override
  public void close() {
    threads.shutdown();
  }

  void execute(Runnable task) {
    threads.execute(task);
  }

  boolean withdraw(Runnable task) {
    return threads.remove(task);
  }

  /** Adds a thread in place of a stuck one, or takes it away once that one has come back. */
  synchronized void resize(int change) {
    threads.setCorePoolSize(threads.getCorePoolSize() + change);
  }
}
