package dev.sluice.runtime.split;

import dev.sluice.runtime.split.Producer.State;
import dev.sluice.runtime.split.SplitQueues.Placement;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Streams one scan's splits to its backends. Safe for any thread. Backends must be drained side by
 * side: one that stops fetching holds up the others once its queue is full.
 *
 * <p>Each source has a {@link Producer}, which cycles parked, queued, claimed, parked. A claimed
 * producer pulls one batch on a worker, with no lock held, and parks with it. All else happens in
 * {@link #advance}, under the lock, after every change: parked producers hand over what the queues
 * will take, and those with empty hands are queued again. So a full queue holds no worker, a batch
 * is delivered once, and whoever claims a producer is the only thread that can close its source.
 *
 * <p>The thread that asks first runs the first pull itself, which saves a short scan a hand-over.
 */
public final class SplitAssignment implements AutoCloseable {
  private static final int FIRST_PACED_HINT = 4;

  private final SplitOptions options;
  private final Executor workers;
  private final Runnable listener;
  private final Producer root;
  private final SplitQueues queues;
  private final List<Producer> producers = new ArrayList<>();
  private final Deque<SplitBatch.Child> children = new ArrayDeque<>();
  private boolean started;
  private long generated;
  private long fetched;
  private int childrenDone;
  private @Nullable SluiceException failure;

  /**
   * Prepares to list a scan. Nothing is listed before the first fetch or poll.
   *
   * @param listener told, with no lock held, whenever a poll may give a new answer
   */
  public SplitAssignment(Scan scan, SplitOptions options, Executor workers, Runnable listener) {
    this.options = options;
    this.workers = workers;
    this.listener = listener;
    this.root = new Producer(scan::splits);
    this.queues = new SplitQueues(options);
    producers.add(root);
  }

  /**
   * Takes up to {@code max} of a backend's splits, and waits for at least one. An empty list is the
   * end of that backend's input.
   *
   * @throws SluiceException if listing failed, or the assignment was closed
   */
  public List<Split> fetch(int backend, int max) throws InterruptedException {
    while (true) {
      List<Split> splits = poll(backend, max);
      if (!splits.isEmpty()) {
        return splits;
      }
      synchronized (this) {
        while (failure == null && queues.waiting(backend) == 0) {
          if (producers.isEmpty()) {
            return List.of();
          }
          wait();
        }
      }
    }
  }

  /** Like {@link #fetch}, but does not wait for workers, so an empty list need not be the end. */
  public List<Split> poll(int backend, int max) {
    if (max < 1) {
      throw new IllegalArgumentException("Ask for at least one split, not " + max);
    }
    if (claimFirstPull()) {
      turn(root);
    }
    List<Split> splits;
    Progress progress;
    synchronized (this) {
      if (failure != null) {
        throw new SluiceException(failure.kind(), String.valueOf(failure.getMessage()), failure);
      }
      splits = queues.take(backend, max);
      fetched += splits.size();
      progress = splits.isEmpty() ? Progress.NONE : advance();
    }
    act(progress);
    return splits;
  }

  /** Whether every split has been fetched. A failed or closed assignment never finishes. */
  public synchronized boolean isFinished() {
    return failure == null && producers.isEmpty() && queues.waiting() == 0;
  }

  /** Whether all queues are empty while listing goes on, so that the listener will be told more. */
  public synchronized boolean isStarved() {
    return started && failure == null && !producers.isEmpty() && queues.waiting() == 0;
  }

  /** The number of splits that wait, for all backends. */
  public synchronized int waiting() {
    return queues.waiting();
  }

  /** The number of splits that the sources have yielded. */
  public synchronized long generated() {
    return generated;
  }

  /** The most splits that have waited for any one backend. */
  public synchronized int peakQueued() {
    return queues.peak();
  }

  /** Stops listing. A source in the middle of a call is closed by its worker when that returns. */
  @Override
  public void close() {
    synchronized (this) {
      if (failure != null || isFinished()) {
        return;
      }
    }
    fail(new SluiceException(SluiceException.Kind.CANCELLED, "The scan was closed."));
  }

  private synchronized boolean claimFirstPull() {
    if (started || failure != null) {
      return false;
    }
    started = true;
    root.state = State.QUEUED;
    return true;
  }

  private void turn(Producer producer) {
    int hint;
    synchronized (this) {
      if (producer.state != State.QUEUED) {
        return;
      }
      producer.state = State.CLAIMED;
      long wanted = options.paced() ? Math.max(generated, FIRST_PACED_HINT) : Long.MAX_VALUE;
      hint = (int) Math.min(wanted, options.batchSize());
    }
    Optional<Progress> progress = Optional.empty();
    try {
      SplitBatch batch = producer.pull(hint);
      boolean oneBackend = options.backends().size() == 1;
      progress =
          park(
              producer,
              batch,
              oneBackend ? List.of() : batch.splits().stream().map(Placement::of).toList());
    } catch (Throwable e) {
      fail(SluiceException.wrap("Cannot list splits", e));
    }
    progress.ifPresentOrElse(this::act, () -> closeAfterFailure(producer));
  }

  /** Parks a producer with its batch, unless the assignment has failed meanwhile. */
  private synchronized Optional<Progress> park(
      Producer producer, SplitBatch batch, List<Placement> placements) {
    generated += batch.splits().size();
    if (failure != null) {
      return Optional.empty();
    }
    producer.undelivered.addAll(queues.route(batch.splits(), placements));
    children.addAll(batch.children());
    producer.state = State.PARKED;
    return Optional.of(advance());
  }

  private Progress advance() {
    int waitingBefore = queues.waiting();
    for (Iterator<Producer> live = producers.iterator(); live.hasNext(); ) {
      Producer producer = live.next();
      if (producer.state == State.PARKED) {
        producer.undelivered.removeIf(queues::offer);
        if (producer.undelivered.isEmpty() && producer.isExhausted()) {
          live.remove();
          childrenDone += producer == root ? 0 : 1;
        }
      }
    }
    int openChildren = producers.size() - (producers.contains(root) ? 1 : 0);
    int mostChildren =
        options.paced() ? Math.min(options.workers(), 1 + childrenDone) : options.workers();
    for (; openChildren < mostChildren && !children.isEmpty(); openChildren++) {
      producers.add(Producer.of(children.remove()));
    }
    List<Producer> queued = new ArrayList<>(0);
    for (Producer producer : producers) {
      if (mayPull(producer, openChildren >= mostChildren)) {
        producer.state = State.QUEUED;
        queued.add(producer);
      }
    }
    boolean news =
        queues.waiting() > waitingBefore || (producers.isEmpty() && queues.waiting() == 0);
    if (news || producers.isEmpty()) {
      notifyAll();
    }
    return new Progress(queued, news);
  }

  private boolean mayPull(Producer producer, boolean noRoomForChildren) {
    if (producer.state != State.PARKED || !producer.undelivered.isEmpty()) {
      return false;
    }
    if (producer == root && noRoomForChildren) {
      return false;
    }
    return !options.paced() || queues.waiting() == 0 || 2L * queues.waiting() < fetched;
  }

  private void act(Progress progress) {
    if (progress.news()) {
      listener.run();
    }
    try {
      progress.queued().forEach(producer -> workers.execute(() -> turn(producer)));
    } catch (RejectedExecutionException e) {
      fail(
          new SluiceException(
              SluiceException.Kind.CANCELLED,
              "Cannot list splits: the scan runtime is closed.",
              e));
    }
  }

  private void fail(SluiceException cause) {
    List<Producer> claimed = new ArrayList<>();
    synchronized (this) {
      failure = failure == null ? cause : failure;
      for (Producer producer : producers) {
        if (producer.state != State.CLAIMED) {
          producer.state = State.CLAIMED;
          claimed.add(producer);
        }
      }
      children.clear();
      notifyAll();
    }
    listener.run();
    claimed.forEach(this::closeAfterFailure);
  }

  private void closeAfterFailure(Producer producer) {
    try {
      producer.close();
    } catch (Throwable e) {
      System.getLogger(SplitAssignment.class.getName())
          .log(System.Logger.Level.DEBUG, "A stopped split source failed to close", e);
    }
  }

  /** What to do once the lock is released: producers to run, and whether consumers have news. */
  private record Progress(List<Producer> queued, boolean news) {
    static final Progress NONE = new Progress(List.of(), false);
  }
}
