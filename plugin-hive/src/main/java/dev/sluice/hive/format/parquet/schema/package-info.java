/** What a Parquet file's columns mean, and how they map to a table's. */
@NullMarked
package dev.sluice.hive.format.parquet.schema;

import org.jspecify.annotations.NullMarked;
