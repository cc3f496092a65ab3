/**
 * Reading a table: conjuncts become key ranges, key ranges choose tablets and are grouped by
 * bucket, and scanners narrow each segment by key, deletes, indexes and zone maps.
 */
@NullMarked
package dev.sluice.olap.scan;

import org.jspecify.annotations.NullMarked;
