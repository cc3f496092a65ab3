/** The harness behind {@code bin/bench}: it races Sluice against its peers and prints one table. */
@NullMarked
package dev.sluice.bench;

import org.jspecify.annotations.NullMarked;
