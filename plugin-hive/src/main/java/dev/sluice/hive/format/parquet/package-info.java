/**
 * Reads Parquet files into lazy batches, page by page. Apache Parquet's structures describe
 * footers, pages and indexes, and its codecs' libraries decompress.
 */
@NullMarked
package dev.sluice.hive.format.parquet;

import org.jspecify.annotations.NullMarked;
