/**
 * The one bridge to Calcite's generated code, which computes rare functions and operators a row at
 * a time.
 */
@NullMarked
package dev.sluice.sql.bridge;

import org.jspecify.annotations.NullMarked;
