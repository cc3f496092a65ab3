/**
 * Bitmap and inverted indexes of a segment, and the one evaluator that answers predicate trees from
 * them. Both kinds share a format: sorted terms, each with the set of rows that hold it.
 */
@NullMarked
package dev.sluice.olap.index;

import org.jspecify.annotations.NullMarked;
