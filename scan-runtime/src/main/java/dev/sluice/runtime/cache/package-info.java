/**
 * The disk cache for blocks of remote files, which connectors reach through the SPI's {@code
 * FileCache}.
 */
@NullMarked
package dev.sluice.runtime.cache;

import org.jspecify.annotations.NullMarked;
