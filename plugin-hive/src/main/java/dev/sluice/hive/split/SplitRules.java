package dev.sluice.hive.split;

import dev.sluice.spi.config.Property;
import dev.sluice.storage.FileEntry;

/**
 * Where files are cut, whether splits stream or are planned at once.
 *
 * @param fixedSize the bytes of a split, or 0 to choose by the size of each file
 */
public record SplitRules(long fixedSize, int parallelism) {
  public static final Property<Long> FILE_SPLIT_SIZE =
      Property.size("file_split_size", "Bytes per Hive split; 0 chooses by file size.")
          .withDefault(0L);

  /** Below these sizes, opening the file again costs more than a second scanner gains. */
  private static final long SMALLEST_LOCAL = 4 << 20;

  private static final long SMALLEST_REMOTE = 16 << 20;
  private static final long LARGEST = 128 << 20;

  /** The split of a file that begins at a byte. */
  HiveSplit splitAt(TableFile file, long start) {
    long rest = file.entry().length() - start;
    long size = size(file.entry());
    // A last piece under a tenth of the size joins the one before it.
    boolean last =
        rest <= size
            || rest - size <= (size - 1) / 10
            || !file.partition().layout().format().isSplittable(file.entry().location().name());
    return new HiveSplit(file, start, last ? rest : size);
  }

  private long size(FileEntry file) {
    if (fixedSize > 0) {
      return fixedSize;
    }
    long smallest = file.location().isLocal() ? SMALLEST_LOCAL : SMALLEST_REMOTE;
    return Math.min(LARGEST, Math.max(smallest, file.length() / (2L * parallelism) + 1));
  }
}
