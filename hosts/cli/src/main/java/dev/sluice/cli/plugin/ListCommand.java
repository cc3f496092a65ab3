package dev.sluice.cli.plugin;

import dev.sluice.loader.PluginStatus;
import dev.sluice.loader.Plugins;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "list", description = "Load each plugin, and show its API version and state.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ListCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Mixin private PluginsOption folder;

  @Override
  public void run() {
    try (Plugins plugins = Plugins.in(folder.directory())) {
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
