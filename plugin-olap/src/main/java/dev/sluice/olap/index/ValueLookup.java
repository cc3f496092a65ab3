package dev.sluice.olap.index;

import dev.sluice.spi.predicate.ColumnPredicate;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The rows that hold one of some whole values. It reads their sets or those of all other values,
 * whichever costs less, so {@code <>} costs what {@code =} does.
 */
final class ValueLookup implements Lookup {
  private static final int SCAN_COST_PER_ROW = 3;
  private static final int MERGE_COST_PER_ROW = 4;
  // A dense set is merged a word at a time.
  private static final int ROWS_PER_WORD = 64;

  private final IndexReader index;
  private final TermRanges wanted;
  private final long estimate;
  private final boolean complement;
  private final TermRanges read;
  private final long cost;

  private ValueLookup(IndexReader index, TermRanges wanted) throws IOException {
    this.index = index;
    this.wanted = wanted;
    TermRanges others = wanted.complement(index);
    long members = index.directory().members;
    estimate = wanted.terms() <= others.terms() ? wanted.rows(index) : members - others.rows(index);
    long direct = cost(wanted, estimate);
    long indirect = cost(others, members - estimate) + index.directory().rows / ROWS_PER_WORD;
    complement = indirect < direct;
    read = complement ? others : wanted;
    cost = Math.min(direct, indirect);
  }

  /** The lookup of the rows where a leaf has a truth value, or null if the index is of no use. */
  static @Nullable Lookup of(ColumnPredicate leaf, boolean wanted, IndexReader index)
      throws IOException {
    long maxSearches = Math.max(1024, index.directory().rows / 64);
    TermRanges ranges = TermRanges.of(leaf, index, maxSearches);
    return ranges == null
        ? null
        : new ValueLookup(index, wanted ? ranges : ranges.complement(index));
  }

  boolean sharesIndexWith(ValueLookup other) {
    return index.equals(other.index);
  }

  /** The lookup of the values that this and another on the same index both want. */
  ValueLookup and(ValueLookup other) throws IOException {
    return new ValueLookup(index, wanted.intersection(other.wanted));
  }

  @Override
  public long estimate() {
    return estimate;
  }

  @Override
  public Found find(Candidates candidates) throws IOException {
    if (read.terms() > 1 && candidates.scanIsCheaper(index, cost, SCAN_COST_PER_ROW)) {
      return candidates.undecided();
    }
    List<StoredSet> sets = read.sets(index);
    if (!complement) {
      return new Found(candidates.inAny(index, sets), true);
    }
    RoaringBitmap excluded =
        sets.size() == 1 ? index.load(sets.get(0)) : candidates.inAny(index, sets);
    return new Found(candidates.valuesOutside(index, excluded), true);
  }

  private long cost(TermRanges ranges, long rows) {
    long terms = ranges.terms();
    return terms * Candidates.TERM_COST
        + Math.min(MERGE_COST_PER_ROW * rows, terms * index.directory().rows / ROWS_PER_WORD);
  }
}
