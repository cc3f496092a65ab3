package dev.sluice.olap.index;

import java.io.IOException;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** The rows that any of some lookups finds. */
record AnyLookup(List<Lookup> parts) implements Lookup {
  @Override
  public long estimate() {
    long rows = 0;
    for (Lookup part : parts) {
      rows += part.estimate();
    }
    return rows;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public Found find(Candidates candidates) throws IOException {
    RoaringBitmap rows = new RoaringBitmap();
    boolean exact = true;
    for (Lookup part : parts) {
      Found found = part.find(candidates);
      if (found.rows() == candidates.rows()) {
        return found;
      } else if (rows.isEmpty()) {
        rows = found.rows();
      } else {
        rows.or(found.rows());
      }
      exact &= found.exact();
    }
    return new Found(rows, exact);
  }
}
