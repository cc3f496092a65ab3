package dev.sluice.hive.split;

import dev.sluice.hive.metastore.PartitionInfo;
import dev.sluice.hive.partition.PartitionSearch;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Yields a partitioned table as child sources, so that partitions are listed side by side. */
final class PartitionSplits implements SplitSource {
  private static final int CHILDREN_PER_BATCH = 16;

  private final ScanFiles files;
  private final PartitionSearch search;
  private final SplitRules rules;
  private int batchHint;

  PartitionSplits(ScanFiles files, SplitRules rules, int batchHint) {
    this.files = files;
    this.search = files.search();
    this.rules = rules;
    this.batchHint = batchHint;
  }

  @Override
  public Optional<SplitBatch> next() throws IOException {
    List<PartitionInfo> partitions = search.next();
    if (partitions.isEmpty()) {
      if (search.foundNone()) {
        files.warnOfNoPartitions();
      }
      return Optional.empty();
    }
    int hint = batchHint;
    int step = (partitions.size() + CHILDREN_PER_BATCH - 1) / CHILDREN_PER_BATCH;
    List<SplitBatch.Child> children = new ArrayList<>();
    for (int from = 0; from < partitions.size(); from += step) {
      List<PartitionInfo> some = partitions.subList(from, Math.min(partitions.size(), from + step));
      children.add(() -> new FileSplits(files.in(some), rules, hint));
    }
    return Optional.of(new SplitBatch(List.of(), children));
  }

  @Override
  public void setBatchHint(int batchHint) {
    this.batchHint = batchHint;
  }
}
