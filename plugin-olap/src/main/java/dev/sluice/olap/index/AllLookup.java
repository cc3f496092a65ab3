package dev.sluice.olap.index;

import java.io.IOException;
import java.util.ArrayList;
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

  /** The lookup of some operands, of which those on one index become one. */
  static Lookup of(List<Lookup> operands, boolean complete) throws IOException {
    List<Lookup> parts = new ArrayList<>();
    for (Lookup operand : operands) {
      addOrJoin(parts, operand);
    }
    return complete && parts.size() == 1 ? parts.get(0) : new AllLookup(parts, complete);
  }

  /**
   * Adds an operand to those of an AND, and returns its place. Two on one index are joined, because
   * each end of a narrow range is wide by itself.
   */
  static int addOrJoin(List<Lookup> parts, Lookup operand) throws IOException {
    for (int i = 0; i < parts.size(); i++) {
      if (operand instanceof ValueLookup values
          && parts.get(i) instanceof ValueLookup earlier
          && earlier.sharesIndexWith(values)) {
        parts.set(i, earlier.and(values));
        return i;
      }
    }
    parts.add(operand);
    return parts.size() - 1;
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
