/** Tables and their definitions as plain data. A connector refuses the parts that it lacks. */
@NullMarked
package dev.sluice.spi.table;

import org.jspecify.annotations.NullMarked;
