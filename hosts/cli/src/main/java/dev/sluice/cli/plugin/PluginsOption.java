package dev.sluice.cli.plugin;

import dev.sluice.sql.engine.Home;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The option {@code --plugins}, for each command that loads plugins. */
@SuppressWarnings("NullAway.Init") // Picocli sets the field.
public final class PluginsOption {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--plugins", paramLabel = "DIR", description = "A folder for each plugin.")
  private Path directory = Home.plugins();

  /** The directory that was given, or else the distribution's. */
  public Path directory() {
    if (!Files.isDirectory(directory)) {
      throw new ParameterException(
          command.commandLine(),
          directory + " is not a directory. Give --plugins one with a folder for each plugin.");
    }
    return directory;
  }
}
