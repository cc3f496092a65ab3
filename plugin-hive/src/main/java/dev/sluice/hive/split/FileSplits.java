package dev.sluice.hive.split;

import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cuts files into splits, no more at a time than the host asks for, even within one file. */
final class FileSplits implements SplitSource {
  private final FileSource files;
  private final SplitRules rules;
  private int batchHint;
  private @Nullable TableFile file;
  private long offset;

  FileSplits(FileSource files, SplitRules rules, int batchHint) {
    this.files = files;
    this.rules = rules;
    this.batchHint = batchHint;
  }

  @Override
  public Optional<SplitBatch> next() throws IOException {
    List<Split> splits = new ArrayList<>();
    while (splits.size() < batchHint) {
      if (file == null || offset == file.entry().length()) {
        file = files.next().orElse(null);
        offset = 0;
        if (file == null) {
          break;
        }
      }
      HiveSplit split = rules.splitAt(file, offset);
      offset += split.length();
      splits.add(split);
    }
    files.report();
    return splits.isEmpty() ? Optional.empty() : Optional.of(SplitBatch.of(splits));
  }

  @Override
  public void setBatchHint(int batchHint) {
    this.batchHint = batchHint;
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
