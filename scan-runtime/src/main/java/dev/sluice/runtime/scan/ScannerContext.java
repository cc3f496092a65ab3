package dev.sluice.runtime.scan;

import dev.sluice.runtime.split.SplitAssignment;
import dev.sluice.runtime.worker.TaskGroup;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LoadedBatch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;

/**
 * One running scan: its splits, its lanes and its queue of batches.
 *
 * <p>A lane is on the pool, parked here, or ended. It parks when it has no split or the queue is
 * full, and {@link #schedule} puts it back once that has changed; the two check under one lock, so
 * no wake-up is lost. A scan starts with one lane, and gains more while splits wait that no lane is
 * free to take. The last lane to end closes the splits and ends the queue.
 */
final class ScannerContext {
  final SplitAssignment splits;
  final BatchQueue queue;
  private final ScannerScheduler.Placement placement;
  private final Executor executor;
  private final Function<ScannerContext, Lane> newLane;
  private final List<Lane> live = new ArrayList<>();
  private final List<Lane> parked = new ArrayList<>();
  private int started;
  private volatile boolean satisfied;
  private volatile boolean failed;

  /** {@code newSplits} takes the listener that the assignment must tell of its news. */
  ScannerContext(
      Function<Runnable, SplitAssignment> newSplits,
      BatchQueue queue,
      ScannerScheduler.Placement placement,
      TaskGroup tasks,
      Function<ScannerContext, Lane> newLane) {
    this.queue = queue;
    this.placement = placement;
    this.executor = tasks.on(placement.pool());
    this.newLane = newLane;
    this.splits = newSplits.apply(this::schedule);
  }

  /** Waits for the next batch, or for the end. The first call starts the first lane. */
  Optional<LoadedBatch> take() throws InterruptedException {
    if (lanesStarted() == 0) {
      schedule();
    }
    Optional<LoadedBatch> batch = queue.take();
    schedule();
    return batch;
  }

  /** Stops the lanes without finishing their sinks. */
  void fail(SluiceException failure) {
    failed = true;
    queue.fail(failure);
    schedule();
  }

  /** Makes the lanes finish their sinks without reading further. */
  void satisfy() {
    satisfied = true;
    schedule();
  }

  boolean hasFailed() {
    return failed;
  }

  boolean isSatisfied() {
    return satisfied;
  }

  synchronized int lanesStarted() {
    return started;
  }

  /** Whether other tasks wait for the pool, so that a lane should end its turn. */
  boolean isContended() {
    return placement.pool().waiting() > 0;
  }

  /** Parks a lane and returns true, unless it can go on after all. */
  synchronized boolean park(Lane lane) {
    return !canRun(lane) && parked.add(lane);
  }

  /** Gives a lane a turn. If the pool is closed, the lane cleans up on this thread. */
  void submit(Lane lane) {
    try {
      executor.execute(lane);
    } catch (RejectedExecutionException e) {
      fail(
          new SluiceException(
              SluiceException.Kind.CANCELLED,
              "The scan stopped because its runtime was closed.",
              e));
      lane.run();
    }
  }

  void ended(Lane lane) {
    synchronized (this) {
      live.remove(lane);
      if (!live.isEmpty()) {
        return;
      }
    }
    splits.close();
    queue.end();
  }

  /**
   * Resumes the parked lanes that can go on, and adds lanes for splits that no lane is free to
   * take.
   */
  private void schedule() {
    List<Lane> runnable = new ArrayList<>(0);
    synchronized (this) {
      for (Iterator<Lane> lanes = parked.iterator(); lanes.hasNext(); ) {
        Lane lane = lanes.next();
        if (canRun(lane)) {
          lanes.remove();
          runnable.add(lane);
        }
      }
      while (needsLane()) {
        Lane lane = newLane.apply(this);
        started++;
        live.add(lane);
        runnable.add(lane);
      }
    }
    runnable.forEach(this::submit);
  }

  private boolean canRun(Lane lane) {
    return failed || satisfied || (!queue.isFull() && (lane.hasSplit() || !splits.isStarved()));
  }

  private boolean needsLane() {
    if (failed || satisfied || started >= placement.lanes()) {
      return false;
    }
    int free = 0;
    for (Lane lane : live) {
      free += lane.hasSplit() ? 0 : 1;
    }
    return started == 0 || (!live.isEmpty() && splits.waiting() > free);
  }
}
