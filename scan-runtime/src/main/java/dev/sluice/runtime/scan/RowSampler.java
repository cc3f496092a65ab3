package dev.sluice.runtime.scan;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.scan.Sample;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Samples rows for a connector that does not. Given the same rows in the same order, it keeps the
 * same.
 */
final class RowSampler implements UnaryOperator<Rows> {
  private final Sample sample;
  private final SplittableRandom random;
  private long kept;

  RowSampler(Sample sample) {
    this.sample = sample;
    this.random = new SplittableRandom(sample.seed());
  }

  /**
   * Keeps each row by chance for a percentage, and for a number the first rows of the shuffled
   * splits.
   */
  @Override
  public Rows apply(Rows rows) {
    if (sample.unit() == Sample.Unit.ROWS) {
      int count = (int) Math.min(rows.count(), (long) sample.amount() - kept);
      kept += count;
      return rows.narrow(Selection.prefix(count));
    }
    int[] chosen =
        IntStream.range(0, rows.count())
            .filter(row -> random.nextDouble(100) < sample.amount())
            .toArray();
    return rows.narrow(Selection.of(chosen, chosen.length));
  }

  /** Whether it will keep no more rows. */
  boolean isSatisfied() {
    return sample.unit() == Sample.Unit.ROWS && kept >= (long) sample.amount();
  }
}
