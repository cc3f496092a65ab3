/**
 * Segments: immutable runs of one tablet's rows, sorted by key and stored column by column in small
 * checksummed pages.
 */
@NullMarked
package dev.sluice.olap.segment;

import org.jspecify.annotations.NullMarked;
