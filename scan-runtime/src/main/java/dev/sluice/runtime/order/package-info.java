/** Puts rows in order, and keeps the first few of many. */
@NullMarked
package dev.sluice.runtime.order;

import org.jspecify.annotations.NullMarked;
