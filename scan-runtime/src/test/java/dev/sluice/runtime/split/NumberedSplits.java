package dev.sluice.runtime.split;

import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** A scan whose splits are the numbers from 0, and which records how its sources were used. */
final class NumberedSplits implements Scan {
  record Numbered(int id) implements Split {
    @Override
    public byte[] encode() {
      return ByteBuffer.allocate(4).putInt(id).array();
    }

    @Override
    public long sizeBytes() {
      return 100_000L * (id % 7);
    }

    @Override
    public List<String> preferredHosts() {
      return id % 5 == 0 ? List.of("b") : List.of();
    }
  }

  final List<Source> opened = new CopyOnWriteArrayList<>();
  final List<Integer> hints = new CopyOnWriteArrayList<>();
  final AtomicInteger mostOpenChildren = new AtomicInteger();
  final AtomicBoolean overlapped = new AtomicBoolean();
  int failAt = -1;
  Runnable duringNext = () -> {};

  private final int children;
  private final int perSource;
  private final AtomicInteger openChildren = new AtomicInteger();

  /** The root and each of its children hold {@code perSource} splits. */
  NumberedSplits(int children, int perSource) {
    this.children = children;
    this.perSource = perSource;
  }

  int total() {
    return (children + 1) * perSource;
  }

  @Override
  public SplitSource splits() {
    return splits(1);
  }

  @Override
  public SplitSource splits(int batchHint) {
    return new Source(0, batchHint);
  }

  final class Source implements SplitSource {
    final AtomicInteger closes = new AtomicInteger();
    private final AtomicBoolean busy = new AtomicBoolean();
    private final int index;
    private int hint;
    private int splitsMade;
    private int childrenMade;

    Source(int index, int hint) {
      this.index = index;
      this.hint = hint;
      opened.add(this);
      if (index > 0) {
        mostOpenChildren.accumulateAndGet(openChildren.incrementAndGet(), Math::max);
      }
    }

    @Override
    public void setBatchHint(int batchHint) {
      hint = batchHint;
    }

    @Override
    public Optional<SplitBatch> next() throws IOException {
      enter();
      try {
        duringNext.run();
        hints.add(hint);
        List<Split> splits = new ArrayList<>();
        while (splitsMade < perSource && splits.size() < hint) {
          int id = index * perSource + splitsMade++;
          if (id == failAt) {
            throw new IOException("the listing broke");
          }
          splits.add(new Numbered(id));
        }
        List<SplitBatch.Child> more = new ArrayList<>();
        while (index == 0 && childrenMade < children && more.size() < 3) {
          int child = ++childrenMade;
          more.add(() -> new Source(child, 1));
        }
        return splits.isEmpty() && more.isEmpty()
            ? Optional.empty()
            : Optional.of(new SplitBatch(splits, more));
      } finally {
        busy.set(false);
      }
    }

    @Override
    public void close() {
      enter();
      closes.incrementAndGet();
      openChildren.addAndGet(index > 0 ? -1 : 0);
      busy.set(false);
    }

    private void enter() {
      if (busy.getAndSet(true) || closes.get() > 0) {
        overlapped.set(true);
      }
    }
  }
}
