/**
 * Immutable data files, on the local disk or in the cold tier. A file holds the segments and
 * indexes of many tablets, so a write syncs one file however many buckets it touches.
 */
@NullMarked
package dev.sluice.olap.file;

import org.jspecify.annotations.NullMarked;
