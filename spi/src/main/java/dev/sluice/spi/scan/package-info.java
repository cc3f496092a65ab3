/**
 * Reading a table: a request becomes a scan, a scan yields splits, and a scanner reads each split.
 */
@NullMarked
package dev.sluice.spi.scan;

import org.jspecify.annotations.NullMarked;
