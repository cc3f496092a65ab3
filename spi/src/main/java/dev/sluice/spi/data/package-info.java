/** Rows in columnar form: vectors over primitive arrays, and batches of them. */
@NullMarked
package dev.sluice.spi.data;

import org.jspecify.annotations.NullMarked;
