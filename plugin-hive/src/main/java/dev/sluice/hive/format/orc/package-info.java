/**
 * Reads and writes ORC through orc-core. Each column has its own vectorised reader, so that it is
 * decoded only when a batch is asked for it.
 */
@NullMarked
package dev.sluice.hive.format.orc;

import org.jspecify.annotations.NullMarked;
