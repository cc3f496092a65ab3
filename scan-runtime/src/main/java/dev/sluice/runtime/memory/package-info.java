/** Accounts for the memory that statements hold, and their limits. */
@NullMarked
package dev.sluice.runtime.memory;

import org.jspecify.annotations.NullMarked;
