/** Conditions that a host pushes into a scan, and what statistics say about them. */
@NullMarked
package dev.sluice.spi.predicate;

import org.jspecify.annotations.NullMarked;
