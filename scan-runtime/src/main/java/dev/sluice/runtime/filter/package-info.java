/**
 * Finds the rows that pass a condition, a vector at a time and once per dictionary entry, and makes
 * the conditions that joins send to scans.
 */
@NullMarked
package dev.sluice.runtime.filter;

import org.jspecify.annotations.NullMarked;
