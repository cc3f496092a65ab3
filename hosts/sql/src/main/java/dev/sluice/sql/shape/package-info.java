/** Splits a query's text into its shape and its literals, so that a new value needs no new plan. */
@NullMarked
package dev.sluice.sql.shape;

import org.jspecify.annotations.NullMarked;
