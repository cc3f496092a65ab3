/** Runs statements for a person or a script: editing, completion, progress and interruption. */
@NullMarked
package dev.sluice.cli.shell;

import org.jspecify.annotations.NullMarked;
