/**
 * Runs parsed statements. {@link dev.sluice.sql.statement.Run} is the way in for the driver and the
 * shell; queries go on to the planner.
 */
@NullMarked
package dev.sluice.sql.statement;

import org.jspecify.annotations.NullMarked;
