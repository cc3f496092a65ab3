package dev.sluice.runtime.filter;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import java.util.List;

/**
 * A disjunction of filters that cannot fail, so each may look at all rows. That is cheaper than
 * picking out the rows that are left, unless few are.
 */
final class EitherOf implements RowFilter {
  private final List<RowFilter> filters;
  private int[] union = {};

  EitherOf(List<RowFilter> filters) {
    this.filters = filters;
  }

  @Override
  public Selection select(Rows rows) {
    long[] passed = new long[rows.count() / Long.SIZE + 1];
    int found = 0;
    for (int next = 0; next < filters.size() && found < rows.count(); next++) {
      Selection selected = filters.get(next).select(rows);
      int[] places = selected.rows();
      for (int i = 0; i < selected.size(); i++) {
        passed[places[i] >>> 6] |= 1L << places[i];
      }
      found = 0;
      for (long word : passed) {
        found += Long.bitCount(word);
      }
    }
    union = union.length < found ? new int[rows.count()] : union;
    for (int word = 0, i = 0; word < passed.length; word++) {
      for (long bits = passed[word]; bits != 0; bits &= bits - 1) {
        union[i++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
      }
    }
    return Selection.of(union, found);
  }
}
