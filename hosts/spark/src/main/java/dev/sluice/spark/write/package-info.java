/** Stages rows in tasks, and commits them on the driver. */
@NullMarked
package dev.sluice.spark.write;

import org.jspecify.annotations.NullMarked;
