/** A plugin's jars, and the class loader that keeps them apart from the host's. */
@NullMarked
package dev.sluice.loader.jar;

import org.jspecify.annotations.NullMarked;
