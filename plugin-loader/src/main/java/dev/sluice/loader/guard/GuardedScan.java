package dev.sluice.loader.guard;

import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.SplitSource;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

record GuardedScan(Guard guard, Scan scan) implements Scan {
  @Override
  public SplitSource splits() throws IOException {
    return new GuardedSplitSource(guard, guard.call("Scan.splits", () -> scan.splits()));
  }

  @Override
  public SplitSource splits(int batchHint) throws IOException {
    return new GuardedSplitSource(guard, guard.call("Scan.splits", () -> scan.splits(batchHint)));
  }

  @Override
  public boolean guarantees(Predicate conjunct) {
    return guard.call("Scan.guarantees", () -> scan.guarantees(conjunct));
  }

  @Override
  public boolean appliesSample() {
    return guard.call("Scan.appliesSample", scan::appliesSample);
  }

  @Override
  public boolean streamsSplits() {
    return guard.call("Scan.streamsSplits", scan::streamsSplits);
  }

  @Override
  public Locality locality() {
    return guard.call("Scan.locality", scan::locality);
  }

  @Override
  public Optional<Estimate> estimate() throws IOException {
    return guard.call("Scan.estimate", scan::estimate);
  }

  @Override
  public List<String> describe() {
    return guard.list("Scan.describe", scan::describe);
  }
}
