/** The way from a query's text to running operators, and the cache that makes it short. */
@NullMarked
package dev.sluice.sql.plan;

import org.jspecify.annotations.NullMarked;
