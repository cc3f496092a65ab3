/**
 * Numbers distinct keys, a batch at a time. Grouping, DISTINCT, joins and IN lists all use these
 * tables.
 */
@NullMarked
package dev.sluice.runtime.hash;

import org.jspecify.annotations.NullMarked;
