/**
 * The Hive connector's entry points: its provider, its catalog keys, and what a statement calls.
 */
@NullMarked
package dev.sluice.hive;

import org.jspecify.annotations.NullMarked;
