package dev.sluice.olap.index;

import java.io.IOException;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/**
 * The rows of a segment that are still in question.
 *
 * <p>Costs are in units of roughly a nanosecond. They need only tell an index that is far cheaper
 * than a scan from one that is far dearer.
 */
record Candidates(RoaringBitmap rows, int count) {
  /** The cost of finding a term and opening its set. */
  static final int TERM_COST = 200;

  // A scan has to open the column, whatever the number of rows.
  private static final int OPENING_COST = 100_000;
  // A scan decodes a page for the sake of a few rows in it.
  private static final int DECODED_PER_CANDIDATE = 64;

  Candidates(RoaringBitmap rows) {
    this(rows, rows.getCardinality());
  }

  /** Whether testing each candidate's value costs less than some work in an index. */
  boolean scanIsCheaper(IndexReader index, long indexCost, int costPerRow) {
    long decoded = Math.min(index.directory().rows, (long) count * DECODED_PER_CANDIDATE);
    return OPENING_COST + decoded + (long) count * costPerRow < indexCost;
  }

  /** The outcome of a lookup that leaves the decision to the scan. */
  Lookup.Found undecided() {
    return new Lookup.Found(rows, false);
  }

  /** The candidates in a bitmap of the caller's own, which may be returned. */
  RoaringBitmap within(IndexReader index, RoaringBitmap found) {
    return areAllOf(index) ? found : Bitmaps.and(found, rows);
  }

  /** The candidates that are in one of some sets. */
  RoaringBitmap inAny(IndexReader index, List<StoredSet> sets) throws IOException {
    long members = 0;
    for (StoredSet set : sets) {
      members += set.size();
    }
    if (areAllOf(index) || (sets.size() > 1 && members < 2L * count * sets.size())) {
      return within(index, index.union(sets));
    }
    RoaringBitmap found = new RoaringBitmap();
    for (StoredSet set : sets) {
      RoaringBitmap more = Bitmaps.and(rows, index.load(set));
      found = found.isEmpty() ? more : RoaringBitmap.or(found, more);
    }
    return found;
  }

  private boolean areAllOf(IndexReader index) {
    return count == index.directory().rows && count > 0 && rows.last() == count - 1;
  }

  /** The candidates that are neither NULL nor in a bitmap. */
  RoaringBitmap valuesOutside(IndexReader index, RoaringBitmap excluded) throws IOException {
    RoaringBitmap found = RoaringBitmap.andNot(rows, excluded);
    if (index.directory().nulls.size() > 0) {
      found.andNot(index.load(index.directory().nulls));
    }
    return found;
  }
}
