package dev.sluice.cli.plugin;

import dev.sluice.loader.PluginStatus;
import dev.sluice.loader.Plugins;
import dev.sluice.sql.engine.Home;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "list", description = "Load each plugin, and show its API version and state.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ListCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Option(names = "--plugins", paramLabel = "DIR", description = "A folder for each plugin.")
  private Path directory = Home.plugins();

  @Override
  public void run() {
    if (!Files.isDirectory(directory)) {
      throw new ParameterException(
          spec.commandLine(),
          directory + " is not a directory. Give --plugins one with a folder for each plugin.");
    }
    try (Plugins plugins = Plugins.in(directory)) {
      List<PluginStatus> all = plugins.list();
      int width =
          all.stream()
              .mapToInt(status -> status.name().length())
              .reduce("NAME".length(), Math::max);
      String line = "%-" + width + "s  %-5s  %s%n";
      PrintWriter out = spec.commandLine().getOut();
      out.printf(line, "NAME", "API", "STATE");
      for (PluginStatus status : all) {
        out.printf(
            line, status.name(), status.api().map(Object::toString).orElse("none"), state(status));
      }
    }
  }

  private static String state(PluginStatus status) {
    String served =
        status.connectors().equals(List.of(status.name()))
            ? ""
            : ", as " + String.join(" and ", status.connectors());
    return status.refusal().map(reason -> "refused: " + reason).orElse("loaded" + served);
  }
}
