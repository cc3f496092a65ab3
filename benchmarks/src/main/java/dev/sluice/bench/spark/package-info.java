/** Sluice's Hive plugin inside Spark, beside Spark's own Parquet source. */
@NullMarked
package dev.sluice.bench.spark;

import org.jspecify.annotations.NullMarked;
