package dev.sluice.runtime.split;

import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Lists all splits of a source and its children, one after another, before it yields the first. */
public final class EagerSource implements SplitSource {
  private final Deque<SplitBatch.Child> children = new ArrayDeque<>();
  private final Deque<Split> splits = new ArrayDeque<>();
  private final Optional<Long> seed;
  private final IntConsumer listed;
  private @Nullable SplitSource current;
  private int batchHint;

  /**
   * Wraps a source.
   *
   * @param seed if present, decides the order of the splits
   * @param listed told how many splits each step of the listing finds
   */
  public EagerSource(SplitSource source, int batchHint, Optional<Long> seed, IntConsumer listed) {
    this.listed = listed;
    this.seed = seed;
    this.current = source;
    this.batchHint = batchHint;
  }

  @Override
  public Optional<SplitBatch> next() throws IOException {
    List<Split> batch = new ArrayList<>();
    if (current != null || !children.isEmpty()) {
      listMore();
      if (current == null && children.isEmpty()) {
        seed.ifPresent(this::shuffle);
      }
    } else if (splits.isEmpty()) {
      return Optional.empty();
    } else {
      while (batch.size() < batchHint && !splits.isEmpty()) {
        batch.add(splits.remove());
      }
    }
    return Optional.of(SplitBatch.of(batch));
  }

  @Override
  public void setBatchHint(int hint) {
    batchHint = hint;
  }

  @Override
  public void close() throws IOException {
    SplitSource open = current;
    current = null;
    if (open != null) {
      open.close();
    }
  }

  private void shuffle(long by) {
    List<Split> all = new ArrayList<>(splits);
    // Mixed first, as Random starts much the same for seeds that are close.
    Collections.shuffle(all, new Random(new SplittableRandom(by).nextLong()));
    splits.clear();
    splits.addAll(all);
  }

  private void listMore() throws IOException {
    if (current == null) {
      current = children.remove().open();
      current.setBatchHint(batchHint);
    }
    Optional<SplitBatch> batch = current.next();
    if (batch.isEmpty()) {
      close();
    } else {
      listed.accept(batch.get().splits().size());
      splits.addAll(batch.get().splits());
      children.addAll(batch.get().children());
    }
  }
}
