/**
 * The SQL functions that Sluice computes itself: the common ones, and those where Calcite's code
 * would lose microseconds or count UTF-16 units.
 */
@NullMarked
package dev.sluice.sql.function;

import org.jspecify.annotations.NullMarked;
