package dev.sluice.runtime.worker;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one scan, on whichever pools they run.
 *
 * <p>A stopped scan's tasks normally end by themselves within a batch. One that does not is inside
 * a plugin: it is interrupted after {@link #GRACE}, and if that does not help it is abandoned and
 * its pool gets another thread. Interrupts come late because they close shared file channels.
 */
public final class TaskGroup {
  /** How long a stopped task may run before it is interrupted. */
  public static final Duration GRACE = Duration.ofMillis(100);

  private static final Duration GRACE_AFTER_INTERRUPT = Duration.ofMillis(600);

  private final Set<Task> tasks = new HashSet<>();

  /** An executor whose tasks belong to this group and run on a pool. */
  public Executor on(WorkerPool pool) {
    return work -> {
      Task task = new Task(pool, work);
      synchronized (this) {
        tasks.add(task);
      }
      try {
        pool.execute(task);
      } catch (RejectedExecutionException e) {
        task.end();
        throw e;
      }
    };
  }

  /** Interrupts the tasks that are running. */
  public synchronized void interrupt() {
    for (Task task : tasks) {
      if (task.thread != null) {
        task.interrupted = true;
        task.thread.interrupt();
      }
    }
  }

  /** Waits, for under a second, for tasks that were told to stop. False if one was abandoned. */
  public boolean drain() {
    if (awaitIdle(GRACE)) {
      return true;
    }
    interrupt();
    // Tasks that still wait behind other scans have only their clean-up left to do.
    for (Task task : snapshot()) {
      if (task.pool.withdraw(task)) {
        task.run();
      }
    }
    if (awaitIdle(GRACE_AFTER_INTERRUPT)) {
      return true;
    }
    abandon();
    return false;
  }

  private synchronized List<Task> snapshot() {
    return List.copyOf(tasks);
  }

  private synchronized boolean awaitIdle(Duration patience) {
    boolean interrupted = false;
    long deadline = System.nanoTime() + patience.toNanos();
    for (long left = patience.toNanos();
        !tasks.isEmpty() && left > 0;
        left = deadline - System.nanoTime()) {
      try {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return tasks.isEmpty();
  }

  private synchronized void abandon() {
    for (Task task : tasks) {
      if (task.thread != null) {
        task.abandoned = true;
        task.pool.resize(1);
      }
    }
    tasks.clear();
  }

  private final class Task implements Runnable {
    private final WorkerPool pool;
    private final Runnable work;
    private @Nullable Thread thread;
    private boolean interrupted;
    private boolean abandoned;

    Task(WorkerPool pool, Runnable work) {
      this.pool = pool;
      this.work = work;
    }

    @Override
    public void run() {
      synchronized (TaskGroup.this) {
        thread = Thread.currentThread();
      }
      try {
        work.run();
      } finally {
        end();
      }
    }

    void end() {
      synchronized (TaskGroup.this) {
        if (interrupted) {
          // The thread may be the caller of drain, whose next statement would take the blame.
          Thread.interrupted();
        }
        if (abandoned) {
          pool.resize(-1);
        }
        tasks.remove(this);
        if (tasks.isEmpty()) {
          TaskGroup.this.notifyAll();
        }
      }
    }
  }
}
