/** Streams a scan's splits into one bounded queue per backend. */
@NullMarked
package dev.sluice.runtime.split;

import org.jspecify.annotations.NullMarked;
