/**
 * The OLAP connector: an embedded store of bucketed, sorted, indexed tables. This package is its
 * face to the SPI.
 */
@NullMarked
package dev.sluice.olap;

import org.jspecify.annotations.NullMarked;
