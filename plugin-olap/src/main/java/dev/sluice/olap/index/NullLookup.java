package dev.sluice.olap.index;

import java.io.IOException;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** The rows that are NULL, or those that are not. */
record NullLookup(IndexReader index, boolean wanted) implements Lookup {
  @Override
  public long estimate() {
    int nulls = index.directory().nulls.size();
    return wanted ? nulls : index.directory().rows - nulls;
  }

  @Override
  public Found find(Candidates candidates) throws IOException {
    return new Found(
        wanted
            ? candidates.inAny(index, List.of(index.directory().nulls))
            : candidates.valuesOutside(index, new RoaringBitmap()),
        true);
  }
}
