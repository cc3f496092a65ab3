/** Queries on one Parquet table, beside DuckDB on the same files. */
@NullMarked
package dev.sluice.bench.query;

import org.jspecify.annotations.NullMarked;
