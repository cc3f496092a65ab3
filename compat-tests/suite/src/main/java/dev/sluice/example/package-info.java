/**
 * Hosts that embed the loader and the runtime, with no SQL engine. The embedding guide quotes them.
 */
@NullMarked
package dev.sluice.example;

import org.jspecify.annotations.NullMarked;
