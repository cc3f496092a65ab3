/** Writes batches as Parquet, through Apache Parquet's column writers. */
@NullMarked
package dev.sluice.hive.format.parquet.write;

import org.jspecify.annotations.NullMarked;
