package dev.sluice.hive.format.parquet.write;

import java.util.stream.IntStream;

/**
 * The places that some whole rows take at one depth of a column. Each becomes an entry of every
 * leaf below.
 *
 * @param rows for each place, the row of this depth's vector. Where a NULL or an empty collection
 *     above leaves no row, it is the complement of the definition level that was reached
 * @param repetitions for each place, its repetition level
 */
record Slots(int[] rows, int[] repetitions) {
  /** Some rows of a top-level column. */
  static Slots range(int from, int to) {
    return new Slots(IntStream.range(from, to).toArray(), new int[to - from]);
  }
}
