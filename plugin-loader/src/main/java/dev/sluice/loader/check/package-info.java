/**
 * Decides from a plugin's manifest and bytecode whether it would load, before any of its code runs.
 */
@NullMarked
package dev.sluice.loader.check;

import org.jspecify.annotations.NullMarked;
