/**
 * Partitions: the meaning of their values, finding those that a scan needs, and adding and dropping
 * them.
 */
@NullMarked
package dev.sluice.hive.partition;

import org.jspecify.annotations.NullMarked;
