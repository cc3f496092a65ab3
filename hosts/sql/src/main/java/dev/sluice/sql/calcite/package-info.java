/**
 * Sets Calcite up to validate a parsed query under Sluice's types and functions, and to turn its
 * subqueries into joins.
 */
@NullMarked
package dev.sluice.sql.calcite;

import org.jspecify.annotations.NullMarked;
