/** Translates Calcite's relational algebra into the plan that is cached. */
@NullMarked
package dev.sluice.sql.translate;

import org.jspecify.annotations.NullMarked;
