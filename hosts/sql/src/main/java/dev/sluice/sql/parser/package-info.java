/**
 * Text to commands. {@link dev.sluice.sql.parser.CommandParser} reads every statement as far as its
 * query, without loading Calcite, and {@link dev.sluice.sql.parser.QueryParser} reads the query.
 */
@NullMarked
package dev.sluice.sql.parser;

import org.jspecify.annotations.NullMarked;
