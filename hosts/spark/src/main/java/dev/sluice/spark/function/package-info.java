/** Full-text matching as catalog functions. */
@NullMarked
package dev.sluice.spark.function;

import org.jspecify.annotations.NullMarked;
