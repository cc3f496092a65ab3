/**
 * Grouping and aggregate functions. Each lane aggregates its own rows, and the lanes' states are
 * then merged.
 */
@NullMarked
package dev.sluice.runtime.aggregate;

import org.jspecify.annotations.NullMarked;
