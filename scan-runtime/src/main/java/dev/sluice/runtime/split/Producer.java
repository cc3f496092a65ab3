package dev.sluice.runtime.split;

import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One source, from its opening to its closing. Only the thread that has claimed it calls it. */
final class Producer {
  /** Opens a source that will follow a batch hint. */
  interface Opener {
    SplitSource open(int batchHint) throws IOException;
  }

  /** Who has the producer. Changed under the assignment's lock. */
  enum State {
    /** No one: it waits for room or for demand. */
    PARKED,
    /** A task for it waits on the pool. Closing may still claim it. */
    QUEUED,
    /** One thread, which alone advances or closes the source. */
    CLAIMED
  }

  /** The batches that it has produced and that no queue has taken yet. */
  final List<SplitQueues.Delivery> undelivered = new ArrayList<>();

  State state = State.PARKED;

  private final Opener opener;
  private @Nullable SplitSource source;
  private int hint;
  private boolean exhausted;

  Producer(Opener opener) {
    this.opener = opener;
  }

  static Producer of(SplitBatch.Child child) {
    // The child takes its first hint in pull, once there is a source to close if that fails.
    return new Producer(unused -> child.open());
  }

  /** Takes about {@code batchHint} splits from the source, and closes it if it ends. */
  SplitBatch pull(int batchHint) throws IOException {
    if (source == null) {
      source = opener.open(batchHint);
    }
    if (hint != batchHint) {
      hint = batchHint;
      source.setBatchHint(batchHint);
    }
    List<Split> splits = new ArrayList<>();
    while (splits.size() < batchHint) {
      Optional<SplitBatch> next = source.next();
      if (next.isEmpty()) {
        exhausted = true;
        close();
        break;
      }
      splits.addAll(next.get().splits());
      if (next.get().splits().size() != 1 || !next.get().children().isEmpty()) {
        // Only a source that yields its splits one by one is asked again within a turn.
        return new SplitBatch(splits, next.get().children());
      }
    }
    return SplitBatch.of(splits);
  }

  boolean isExhausted() {
    return exhausted;
  }

  /** Closes the source, if it is open. */
  void close() throws IOException {
    SplitSource open = source;
    source = null;
    if (open != null) {
      open.close();
    }
  }
}
