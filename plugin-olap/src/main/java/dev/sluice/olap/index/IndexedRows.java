package dev.sluice.olap.index;

import dev.sluice.spi.predicate.Predicate;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/**
 * What a segment's indexes left of some candidates.
 *
 * @param rows the caller's own
 * @param decided the conjuncts that all of those rows pass
 */
public record IndexedRows(RoaringBitmap rows, List<Predicate> decided) {
  /** Whether all of the rows pass a conjunct, which is known by its identity. */
  @SuppressWarnings("ReferenceEquality")
  public boolean guarantees(Predicate conjunct) {
    for (Predicate known : decided) {
      if (known == conjunct) {
        return true;
      }
    }
    return false;
  }
}
