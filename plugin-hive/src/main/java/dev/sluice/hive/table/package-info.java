/**
 * Table definitions: how the metastore's tables look to a host, which of them are refused, and how
 * new ones are made.
 */
@NullMarked
package dev.sluice.hive.table;

import org.jspecify.annotations.NullMarked;
