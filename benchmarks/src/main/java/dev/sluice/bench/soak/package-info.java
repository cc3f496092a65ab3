/** A long run of mixed statements that looks for wrong answers, hangs and leaks. */
@NullMarked
package dev.sluice.bench.soak;

import org.jspecify.annotations.NullMarked;
