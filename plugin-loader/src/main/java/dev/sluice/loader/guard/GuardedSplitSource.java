package dev.sluice.loader.guard;

import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

record GuardedSplitSource(Guard guard, SplitSource source) implements SplitSource {
  @Override
  public Optional<SplitBatch> next() throws IOException {
    return guard.call("SplitSource.next", source::next).map(this::wrap);
  }

  @Override
  public void setBatchHint(int batchHint) {
    guard.run("SplitSource.setBatchHint", () -> source.setBatchHint(batchHint));
  }

  @Override
  public void close() throws IOException {
    guard.run("SplitSource.close", source::close);
  }

  private SplitBatch wrap(SplitBatch batch) {
    List<Split> splits = new ArrayList<>(batch.splits().size());
    for (Split split : batch.splits()) {
      splits.add(new GuardedSplit(guard, split));
    }
    List<SplitBatch.Child> children = new ArrayList<>(batch.children().size());
    for (SplitBatch.Child child : batch.children()) {
      children.add(new GuardedChild(guard, child));
    }
    return new SplitBatch(splits, children);
  }

  private record GuardedChild(Guard guard, SplitBatch.Child child) implements SplitBatch.Child {
    @Override
    public SplitSource open() throws IOException {
      return new GuardedSplitSource(guard, guard.call("Child.open", child::open));
    }
  }
}
