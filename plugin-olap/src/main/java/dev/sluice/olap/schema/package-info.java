/**
 * What a table's definition means to the engine: its keys, buckets and partitions, the rules that
 * it must obey, and its encoding.
 */
@NullMarked
package dev.sluice.olap.schema;

import org.jspecify.annotations.NullMarked;
