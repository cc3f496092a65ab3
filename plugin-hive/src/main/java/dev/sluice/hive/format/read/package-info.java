/**
 * What the readers of all formats share: the plan of a scan, the state of one file, and the
 * conversion of stored values to a table's types.
 */
@NullMarked
package dev.sluice.hive.format.read;

import org.jspecify.annotations.NullMarked;
