/**
 * The contract between connectors and the engines that host them. Start at {@link
 * dev.sluice.spi.ConnectorProvider}.
 */
@NullMarked
package dev.sluice.spi;

import org.jspecify.annotations.NullMarked;
