package dev.sluice.olap.index;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/**
 * The rows that all of some lookups find. Each searches only what the one before left.
 *
 * @param parts the most selective first
 * @param complete whether the parts are all of the condition's operands
 */
record AllLookup(List<Lookup> parts, boolean complete) implements Lookup {
  AllLookup {
    parts = parts.stream().sorted(Comparator.comparingLong(Lookup::estimate)).toList();
  }

  @Override
  public long estimate() {
    return parts.get(0).estimate();
  }

  @Override
  public Found find(Candidates candidates) throws IOException {
    RoaringBitmap rows = candidates.rows();
    boolean exact = complete;
    for (int i = 0; i < parts.size() && !rows.isEmpty(); i++) {
      Found found = parts.get(i).find(i == 0 ? candidates : new Candidates(rows));
      rows = found.rows();
      exact &= found.exact();
    }
    return new Found(rows, exact || rows.isEmpty());
  }
}
