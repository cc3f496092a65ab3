package dev.sluice.olap.index;

import java.io.IOException;
import org.roaringbitmap.RoaringBitmap;

/** A way to find the rows of a segment where a condition has one truth value, true or false. */
interface Lookup {
  /** About how many of the segment's rows it finds. */
  long estimate();

  /** Finds its rows among some candidates, which it does not change. */
  Found find(Candidates candidates) throws IOException;

  /**
   * The outcome of a lookup.
   *
   * @param rows the caller's own, unless it is the very bitmap of the candidates
   * @param exact whether all of the rows are wanted, and not just no other
   */
  record Found(RoaringBitmap rows, boolean exact) {}
}
