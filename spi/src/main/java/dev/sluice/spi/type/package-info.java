/** Column types, and what their values mean: order and text. */
@NullMarked
package dev.sluice.spi.type;

import org.jspecify.annotations.NullMarked;
