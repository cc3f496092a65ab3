/** BITMAP values in memory. */
@NullMarked
package dev.sluice.runtime.bitmap;

import org.jspecify.annotations.NullMarked;
