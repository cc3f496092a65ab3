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
public record IndexedRows(RoaringBitmap rows, List<Predicate> decided) {}
