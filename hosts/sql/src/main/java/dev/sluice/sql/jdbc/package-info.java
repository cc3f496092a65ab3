/**
 * The JDBC driver. JDBC's interfaces are wide, so each {@code Sluice} class holds what does work,
 * on top of abstract classes that hold the constants and the refusals.
 */
@NullMarked
package dev.sluice.sql.jdbc;

import org.jspecify.annotations.NullMarked;
