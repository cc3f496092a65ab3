package dev.sluice.runtime.aggregate;

import dev.sluice.runtime.hash.KeyTable;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Adds one table's keys to another. Finding the shared keys is most of the work and changes
 * nothing, so all cores do it.
 *
 * @param renumbered gets the number in {@code target} of each key of {@code source}
 */
record KeyMerge(KeyTable source, KeyTable target, int columnCount, int[] renumbered) {
  private static final int PIECE = 16 * Aggregator.SLICE;

  /** {@code isLast} says that the target gains no keys later, so new ones need no index. */
  void run(boolean isLast, Execution execution) {
    source.seal();
    execution.runAll(
        IntStream.iterate(0, from -> from < source.size(), from -> from + PIECE)
            .<Runnable>mapToObj(from -> () -> find(from, Math.min(source.size(), from + PIECE)))
            .toList());
    if (isLast) {
      target.seal();
    }
    KeyTable.Lookup adder = target.adder();
    int[] absent = new int[Math.min(source.size(), Aggregator.SLICE)];
    for (int from = 0; from < source.size(); from += Aggregator.SLICE) {
      execution.checkCancelled();
      add(from, Math.min(Aggregator.SLICE, source.size() - from), adder, absent);
    }
  }

  private void find(int start, int end) {
    KeyTable.Lookup finder = target.finder();
    for (int from = start; from < end; from += Aggregator.SLICE) {
      int count = Math.min(Aggregator.SLICE, end - from);
      System.arraycopy(finder.numbers(keys(from, count), count), 0, renumbered, from, count);
    }
  }

  private void add(int from, int count, KeyTable.Lookup adder, int[] absent) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      absent[found] = i;
      found += renumbered[from + i] >>> 31;
    }
    if (found > 0) {
      Selection missing = Selection.of(absent, found);
      int[] numbers =
          adder.numbers(keys(from, count).stream().map(key -> key.select(missing)).toList(), found);
      for (int i = 0; i < found; i++) {
        renumbered[from + absent[i]] = numbers[i];
      }
    }
  }

  private List<Vector> keys(int from, int count) {
    List<Vector> keys = new ArrayList<>(columnCount);
    for (int column = 0; column < columnCount; column++) {
      keys.add(source.keys(column, from, count));
    }
    return keys;
  }
}
