package dev.sluice.cli.plugin;

import picocli.CommandLine.Command;

/** The parent of the commands on plugins. */
@Command(
    name = "plugin",
    description = "List, start or check plugins.",
    subcommands = {ListCommand.class, NewCommand.class, CheckCommand.class})
public final class PluginCommand {
  private PluginCommand() {}
}
