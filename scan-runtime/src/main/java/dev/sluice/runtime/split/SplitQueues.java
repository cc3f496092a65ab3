package dev.sluice.runtime.split;

import dev.sluice.spi.scan.Split;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One bounded queue of batches per backend, and the choice of a backend for each split. */
final class SplitQueues {
  /** Splits bound for one backend, at most a batch of them. */
  record Delivery(int backend, ArrayDeque<Split> splits) {}

  /** Opening a split costs about as much as reading this many bytes. */
  private static final long SPLIT_OVERHEAD_BYTES = 64 * 1024;

  private final SplitOptions options;
  private final List<ArrayDeque<ArrayDeque<Split>>> queues = new ArrayList<>();
  private final long[] load;
  private final int[] waitingByBackend;
  private int waiting;
  private int peak;

  SplitQueues(SplitOptions options) {
    this.options = options;
    options.backends().forEach(backend -> queues.add(new ArrayDeque<>()));
    load = new long[queues.size()];
    waitingByBackend = new int[queues.size()];
  }

  /** Gives each split a backend, in batches that {@link #offer} takes. */
  List<Delivery> route(List<Split> splits, List<Placement> placements) {
    List<Delivery> deliveries = new ArrayList<>();
    @Nullable Delivery[] open = new Delivery[queues.size()];
    for (int i = 0; i < splits.size(); i++) {
      int backend = placements.isEmpty() ? 0 : choose(placements.get(i));
      Delivery delivery = open[backend];
      if (delivery == null || delivery.splits().size() == options.batchSize()) {
        delivery = new Delivery(backend, new ArrayDeque<>());
        open[backend] = delivery;
        deliveries.add(delivery);
      }
      delivery.splits().add(splits.get(i));
    }
    return deliveries;
  }

  /** Queues a batch, unless its backend's queue is full. */
  boolean offer(Delivery delivery) {
    int backend = delivery.backend();
    if (queues.get(backend).size() >= options.queueCapacity()) {
      return false;
    }
    queues.get(backend).add(delivery.splits());
    waiting += delivery.splits().size();
    waitingByBackend[backend] += delivery.splits().size();
    peak = Math.max(peak, waitingByBackend[backend]);
    return true;
  }

  /** Takes up to {@code max} splits. A batch keeps its place in the queue until it is empty. */
  List<Split> take(int backend, int max) {
    ArrayDeque<ArrayDeque<Split>> queue = queues.get(backend);
    List<Split> taken = new ArrayList<>(Math.min(max, waitingByBackend[backend]));
    while (taken.size() < max && !queue.isEmpty()) {
      taken.add(queue.element().remove());
      if (queue.element().isEmpty()) {
        queue.remove();
      }
    }
    waiting -= taken.size();
    waitingByBackend[backend] -= taken.size();
    return taken;
  }

  int waiting() {
    return waiting;
  }

  int waiting(int backend) {
    return waitingByBackend[backend];
  }

  /** The most splits that have waited for any one backend. */
  int peak() {
    return peak;
  }

  /** The least loaded of the preferred backends, or of all if none is preferred. */
  private int choose(Placement placement) {
    int best = 0;
    boolean bestPreferred = false;
    for (int backend = 0; backend < load.length; backend++) {
      boolean preferred = placement.hosts().contains(options.backends().get(backend));
      if (preferred == bestPreferred ? load[backend] < load[best] : preferred) {
        best = backend;
        bestPreferred = preferred;
      }
    }
    load[best] += placement.bytes() + SPLIT_OVERHEAD_BYTES;
    return best;
  }

  /**
   * What a split says about where it belongs, read beforehand so that no plugin runs under a lock.
   */
  record Placement(long bytes, List<String> hosts) {
    static Placement of(Split split) {
      return new Placement(split.sizeBytes(), List.copyOf(split.preferredHosts()));
    }
  }
}
