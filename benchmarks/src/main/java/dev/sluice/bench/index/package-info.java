/** Bitmap indexes, bitmap values and text search, beside DuckDB, SQLite FTS5 and Lucene. */
@NullMarked
package dev.sluice.bench.index;

import org.jspecify.annotations.NullMarked;
