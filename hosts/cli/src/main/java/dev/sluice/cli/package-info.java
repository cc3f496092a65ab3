/** The {@code sluice} command: its entry point, its subcommands and how they fail. */
@NullMarked
package dev.sluice.cli;

import org.jspecify.annotations.NullMarked;
