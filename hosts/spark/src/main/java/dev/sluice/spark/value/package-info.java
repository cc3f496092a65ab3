/** Maps types and values between Sluice and Spark. */
@NullMarked
package dev.sluice.spark.value;

import org.jspecify.annotations.NullMarked;
