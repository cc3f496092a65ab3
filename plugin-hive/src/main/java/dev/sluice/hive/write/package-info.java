/**
 * Writing rows: writers in any JVM stage files in a hidden directory of the table, and the
 * coordinator moves them into place.
 */
@NullMarked
package dev.sluice.hive.write;

import org.jspecify.annotations.NullMarked;
