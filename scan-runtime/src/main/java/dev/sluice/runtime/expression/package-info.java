/**
 * Scalar expressions, and their evaluation a vector at a time. A branch is evaluated only for the
 * rows that reach it, and a function of one dictionary-encoded column once for each entry.
 */
@NullMarked
package dev.sluice.runtime.expression;

import org.jspecify.annotations.NullMarked;
