/**
 * The bytes in which splits, write handles and fragments travel between JVMs. They are never
 * stored.
 */
@NullMarked
package dev.sluice.hive.wire;

import org.jspecify.annotations.NullMarked;
