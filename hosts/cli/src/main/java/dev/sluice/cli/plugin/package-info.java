/** The {@code sluice plugin} commands, for those who write or install plugins. */
@NullMarked
package dev.sluice.cli.plugin;

import org.jspecify.annotations.NullMarked;
