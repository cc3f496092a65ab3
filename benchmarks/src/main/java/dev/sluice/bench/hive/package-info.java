/** Hive tables of many small files and many partitions, where listing and planning are the cost. */
@NullMarked
package dev.sluice.bench.hive;

import org.jspecify.annotations.NullMarked;
