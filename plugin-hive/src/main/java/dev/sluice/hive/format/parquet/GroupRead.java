package dev.sluice.hive.format.parquet;

import org.apache.parquet.format.RowGroup;

/**
 * The reading of one row group.
 *
 * @param number tells the group from the others that a scanner reads
 * @param skipsPages whether the page index ruled some rows out, so that columns should jump by it
 * @param chainsPages whether a page may depend on the one before, so that none can be passed over
 */
record GroupRead(int number, RowGroup metadata, boolean skipsPages, boolean chainsPages) {}
