/** Writing a table: writers in any JVM stage rows, and one coordinator commits them. */
@NullMarked
package dev.sluice.spi.write;

import org.jspecify.annotations.NullMarked;
