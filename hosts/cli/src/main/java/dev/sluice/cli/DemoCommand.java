package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import dev.sluice.cli.output.Format;
import dev.sluice.cli.plugin.PluginsOption;
import dev.sluice.cli.shell.ExitGuard;
import dev.sluice.cli.shell.Runner;
import dev.sluice.loader.PluginStatus;
import dev.sluice.runtime.profile.Profile;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.sql.engine.Engine;
import dev.sluice.sql.parser.Script;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/**
 * Plays the scripts in the resource folder {@code demo}, on catalogs in a temporary folder. It
 * prints each statement with its comments, and after its result the counters that a comment such as
 * {@code -- counters: RowsRead ScanBytes} names.
 */
@Command(name = "demo", description = "Make sample tables, and show each feature on them.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class DemoCommand implements Callable<Integer> {
  private static final Pattern COUNTERS = Pattern.compile("-- counters: (.*)\n");

  @ParentCommand private Sluice root;
  @Spec private CommandSpec spec;

  @Mixin private PluginsOption plugins;

  @Override
  public Integer call() throws IOException {
    // An exit stops the statements, and must then wait for the folder to go.
    try (ExitGuard guard = new ExitGuard(() -> {})) {
      Path folder = Files.createTempDirectory("sluice-demo");
      try {
        playAll(folder);
      } finally {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    }
    out().println("\nThe sample tables are gone. Run 'sluice sql' to make your own.");
    return 0;
  }

  private void playAll(Path folder) throws IOException {
    List<String> files = resource("contents.txt").lines().toList();
    for (String file : files) {
      Files.writeString(folder.resolve(file), resource(file));
    }
    try (Engine engine = new Engine(folder, plugins.directory())) {
      Runner runner =
          new Runner(
              engine.session("demo", PropertyValues.DEFAULTS),
              root.streams(),
              Format.TABLE.printer(false),
              root.debug());
      listPlugins(engine);
      for (String file : files) {
        if (file.endsWith(".sql")) {
          play(new Script(new StringReader(resource(file))), runner);
        }
      }
    }
  }

  private void listPlugins(Engine engine) {
    for (PluginStatus plugin : engine.plugins().list()) {
      out()
          .println(
              "Plugin "
                  + plugin.name()
                  + plugin.api().map(api -> ", API " + api).orElse("")
                  + plugin.refusal().map(why -> ": refused. " + why).orElse(": loaded"));
    }
  }

  private void play(Script script, Runner runner) throws IOException {
    for (Optional<Script.Entry> next = script.next(); next.isPresent(); next = script.next()) {
      Script.Entry entry = next.get();
      Matcher counters = COUNTERS.matcher(entry.comments());
      List<String> names = counters.find() ? List.of(counters.group(1).split(" ", -1)) : List.of();
      out()
          .println(
              ("\n" + counters.replaceAll("").strip()).stripTrailing() + "\n" + entry.sql() + ";");
      Profile profile = runner.run(entry.sql());
      names.forEach(name -> out().println("  " + name + ": " + profile.total(name)));
    }
  }

  private PrintWriter out() {
    return spec.commandLine().getOut();
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(DemoCommand.class, "demo/" + name), UTF_8);
  }
}
