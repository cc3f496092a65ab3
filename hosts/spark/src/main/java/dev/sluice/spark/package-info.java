/**
 * A Spark catalog over any Sluice plugin. Spark starts at {@link dev.sluice.spark.SluiceCatalog}.
 */
@NullMarked
package dev.sluice.spark;

import org.jspecify.annotations.NullMarked;
