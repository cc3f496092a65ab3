/**
 * The API gate: it keeps a textual record of each API version, and fails the build when the SPI
 * departs from it.
 */
@NullMarked
package dev.sluice.surface;

import org.jspecify.annotations.NullMarked;
