/** Declared catalog properties and session settings, and their checked values. */
@NullMarked
package dev.sluice.spi.config;

import org.jspecify.annotations.NullMarked;
