/**
 * What a host lends to a connector: settings, counters, memory accounting, tracing and a file
 * cache.
 */
@NullMarked
package dev.sluice.spi.context;

import org.jspecify.annotations.NullMarked;
