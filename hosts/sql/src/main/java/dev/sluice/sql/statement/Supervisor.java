package dev.sluice.sql.statement;

import dev.sluice.runtime.worker.TaskGroup;
import dev.sluice.spi.SluiceException;
import dev.sluice.sql.engine.Transaction;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a statement's steps one at a time, and sees that it ends however a step does.
 *
 * <p>A cancelled step normally fails by itself within a batch. One that does not is inside a
 * plugin: it is interrupted, and if it runs on a helper its caller stops waiting soon after.
 * Whichever thread leaves the last step cleans up, so an abandoned call keeps its catalog until it
 * returns.
 */
final class Supervisor {
  /** Longer than a stopped scan takes to end its own tasks. */
  private static final Duration ABANDON_AFTER = Duration.ofMillis(850);

  private final Transaction transaction;
  private final boolean writes;
  private final Runnable cleanUp;
  private @Nullable Thread worker;
  private @Nullable CompletableFuture<?> awaited;
  private boolean interruptible;
  private boolean interrupted;
  private boolean closed;

  Supervisor(Transaction transaction, boolean writes, Runnable cleanUp) {
    this.transaction = transaction;
    this.writes = writes;
    this.cleanUp = cleanUp;
  }

  /** Runs a step on this thread. Any failure ends the statement, and becomes a SluiceException. */
  <T> T run(Supplier<T> step) {
    enter();
    boolean failed = true;
    try {
      transaction.execution().onCancel(this::cancelled);
      T result = step.get();
      failed = false;
      return result;
    } catch (RuntimeException | AssertionError | LinkageError | VirtualMachineError e) {
      SluiceException failure = explain(e);
      transaction.execution().onCancel(reason -> {});
      transaction.execution().cancel(failure);
      // If the statement was cancelled before, that is why it failed.
      transaction.execution().checkCancelled();
      throw failure;
    } finally {
      leave(failed);
    }
  }

  /**
   * Runs a step on another thread, and waits. An interrupt of this thread cancels the statement.
   */
  <T> T runOnHelper(Supplier<T> step) {
    CompletableFuture<T> outcome =
        CompletableFuture.supplyAsync(() -> run(step), transaction.session().engine().helpers());
    synchronized (this) {
      awaited = outcome;
    }
    try {
      try {
        return outcome.get();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        transaction.execution().cancel();
        return outcome.join();
      }
    } catch (ExecutionException | CompletionException e) {
      throw explain(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  /** Ends the statement. A step that another thread is in is cancelled, and given a moment. */
  void close() {
    if (claimToClose()) {
      leave(true);
    } else {
      transaction.execution().cancel();
      awaitIdle();
    }
  }

  private synchronized boolean claimToClose() {
    closed = true;
    boolean idle = worker == null;
    worker = idle ? Thread.currentThread() : worker;
    return idle;
  }

  private synchronized void enter() {
    if (closed || worker != null) {
      throw SluiceException.userError(
          "The statement was closed, or another thread is using it. Run it again.");
    }
    worker = Thread.currentThread();
    interruptible = true;
  }

  private void leave(boolean failed) {
    synchronized (this) {
      interruptible = false;
      if (interrupted) {
        Thread.interrupted();
        interrupted = false;
      }
      if (!failed && !closed) {
        worker = null;
        return;
      }
    }
    try {
      cleanUp.run();
    } finally {
      synchronized (this) {
        worker = null;
        notifyAll();
      }
    }
  }

  private synchronized void awaitIdle() {
    long deadline = System.nanoTime() + ABANDON_AFTER.toNanos();
    try {
      while (worker != null && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void cancelled(SluiceException reason) {
    after(TaskGroup.GRACE, this::interrupt);
    after(ABANDON_AFTER, () -> abandon(reason));
  }

  private synchronized void interrupt() {
    // An interrupted commit could take effect and still report a failure.
    if (worker != null && interruptible && !transaction.isCommitting()) {
      interrupted = true;
      worker.interrupt();
    }
  }

  private synchronized void abandon(SluiceException reason) {
    if (worker != null && awaited != null) {
      awaited.completeExceptionally(
          new SluiceException(
              reason.kind(),
              reason.getMessage()
                  + " A call"
                  + transaction.lastCatalog().map(name -> " to catalog " + name).orElse("")
                  + " has not returned, and was abandoned."
                  + (writes ? " Its change may yet take effect, so check before you retry." : ""),
              reason));
    }
  }

  private static void after(Duration delay, Runnable action) {
    CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(action);
  }

  private static SluiceException explain(Throwable failure) {
    if (failure instanceof StackOverflowError) {
      return new SluiceException(
          SluiceException.Kind.LIMIT_EXCEEDED,
          "The statement nests too deeply to plan. Flatten it, or split it in two.",
          failure);
    }
    return SluiceException.wrap("The statement failed", failure);
  }
}
