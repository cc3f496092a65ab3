/**
 * The 22 queries of TPC-H over Parquet files. The data and the queries come from Trino's generator.
 */
@NullMarked
package dev.sluice.bench.tpch;

import org.jspecify.annotations.NullMarked;
