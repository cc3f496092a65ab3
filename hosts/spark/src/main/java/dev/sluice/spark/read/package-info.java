/** Plans a scan on the driver, and reads its splits on executors. */
@NullMarked
package dev.sluice.spark.read;

import org.jspecify.annotations.NullMarked;
