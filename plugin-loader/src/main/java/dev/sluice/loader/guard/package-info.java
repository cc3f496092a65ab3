/**
 * Wrappers around everything that a plugin hands to a host. Each call runs with the plugin's
 * context class loader, and each breach of the contract becomes a failure that names the plugin.
 */
@NullMarked
package dev.sluice.loader.guard;

import org.jspecify.annotations.NullMarked;
