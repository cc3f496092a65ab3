/**
 * The plan that is cached: an immutable tree over named values, and the rewrites that push filters
 * down, drop columns and order joins.
 */
@NullMarked
package dev.sluice.sql.logical;

import org.jspecify.annotations.NullMarked;
