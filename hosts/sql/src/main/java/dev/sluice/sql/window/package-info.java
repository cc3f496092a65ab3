/** Window functions over rows that are sorted by partition and order. */
@NullMarked
package dev.sluice.sql.window;

import org.jspecify.annotations.NullMarked;
