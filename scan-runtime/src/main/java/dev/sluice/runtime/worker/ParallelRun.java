package dev.sluice.runtime.worker;

import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs pieces of work on the calling thread and a pool. A busy pool only makes it slower. */
public final class ParallelRun {
  private final List<Runnable> pieces;
  private final Runnable checkCancelled;
  private final AtomicInteger next = new AtomicInteger();
  private final Semaphore ended = new Semaphore(0);
  private volatile @Nullable Throwable failure;

  private ParallelRun(List<Runnable> pieces, Runnable checkCancelled) {
    this.pieces = pieces;
    this.checkCancelled = checkCancelled;
  }

  /** Returns once no piece is running. After a failure, which it throws, no more pieces start. */
  public static void run(List<Runnable> pieces, WorkerPool pool, Runnable checkCancelled) {
    ParallelRun run = new ParallelRun(pieces, checkCancelled);
    for (int helper = 1; helper < Math.min(pieces.size(), pool.size()); helper++) {
      pool.execute(run::work);
    }
    run.work();
    run.ended.acquireUninterruptibly(pieces.size());
    Throwable failure = run.failure;
    if (failure != null) {
      throw SluiceException.wrap("An operator failed", failure);
    }
  }

  private void work() {
    for (int i = next.getAndIncrement(); i < pieces.size(); i = next.getAndIncrement()) {
      try {
        if (failure == null) {
          checkCancelled.run();
          pieces.get(i).run();
        }
      } catch (Throwable e) {
        failure = e;
      } finally {
        ended.release();
      }
    }
  }
}
