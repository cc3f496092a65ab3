/**
 * Planning a read: from partitions to files to byte ranges, each step taken only when the host
 * pulls.
 */
@NullMarked
package dev.sluice.hive.split;

import org.jspecify.annotations.NullMarked;
