/**
 * Loads connector plugins from folders of jars, and opens catalogs on them. Start at {@link
 * dev.sluice.loader.Plugins}.
 */
@NullMarked
package dev.sluice.loader;

import org.jspecify.annotations.NullMarked;
