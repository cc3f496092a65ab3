/** Gives a cached plan the values and scans of one run, and builds its operators. */
@NullMarked
package dev.sluice.sql.bind;

import org.jspecify.annotations.NullMarked;
