/**
 * Columns in their stored form, in which every value is a long or a string of bytes and both sort
 * as the values do: buffers, order and pages.
 */
@NullMarked
package dev.sluice.olap.column;

import org.jspecify.annotations.NullMarked;
