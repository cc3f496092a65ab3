/**
 * The seam between operators: rows are pushed through a chain of sinks, and columns load only when
 * a sink asks for them.
 */
@NullMarked
package dev.sluice.runtime.pipeline;

import org.jspecify.annotations.NullMarked;
