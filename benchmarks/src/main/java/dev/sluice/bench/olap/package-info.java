/**
 * The OLAP plugin: point lookups beside SQLite, and loads, scans and small writes beside DuckDB's
 * own storage.
 */
@NullMarked
package dev.sluice.bench.olap;

import org.jspecify.annotations.NullMarked;
