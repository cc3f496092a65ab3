/**
 * The physical operators of a query. Those that stream run as stages in the lanes of the scan below
 * them; those that must see all their input start a new pipeline over their result.
 */
@NullMarked
package dev.sluice.sql.operator;

import org.jspecify.annotations.NullMarked;
