/** The tokenizers behind {@code MATCH}, shared by indexes and row-by-row evaluation. */
@NullMarked
package dev.sluice.spi.text;

import org.jspecify.annotations.NullMarked;
