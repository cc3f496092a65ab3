package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cli.plugin.PluginCommand;
import dev.sluice.spi.SluiceException;
import dev.sluice.sql.engine.Home;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.logging.LogManager;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. The exit status is 0 when done, 1 on a failure and 2 on wrong usage. */
@Command(
    name = "sluice",
    description = "Queries tables through connector plugins.",
    footer = "Run 'sluice warm-up' once, as in an image's build, to make later starts quicker.",
    mixinStandardHelpOptions = true,
    versionProvider = Sluice.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = {
      SqlCommand.class,
      DemoCommand.class,
      HomeCommand.class,
      PluginCommand.class,
      CommandLine.HelpCommand.class
    })
public final class Sluice {
  private final Streams streams;

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Show stack traces and the logs of libraries.")
  private boolean debug;

  private Sluice(Streams streams) {
    this.streams = streams;
  }

  public static void main(String[] arguments) {
    if (!List.of(arguments).contains("--debug")
        && System.getProperty("java.util.logging.config.file") == null) {
      LogManager.getLogManager().reset();
    }
    Streams streams =
        new Streams(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            printer(new FileOutputStream(FileDescriptor.err)),
            hasTerminal());
    // Whatever a library prints must not get among the rows.
    System.setOut(System.err);
    System.exit(run(streams, arguments));
  }

  /** Runs a command line, and gives its exit status. */
  public static int run(Streams streams, String... arguments) {
    Sluice root = new Sluice(streams);
    PrintWriter out = printer(streams.out());
    int status =
        new CommandLine(root)
            .setOut(out)
            .setErr(streams.err())
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((failure, given) -> misused(failure))
            .setExecutionExceptionHandler((failure, line, parsed) -> root.failed(failure))
            .execute(arguments);
    out.flush();
    return status;
  }

  Streams streams() {
    return streams;
  }

  boolean debug() {
    return debug;
  }

  private static int misused(CommandLine.ParameterException failure) {
    CommandLine line = failure.getCommandLine();
    line.getErr().println(failure.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(failure, line.getErr());
    line.getErr().print(line.getHelp().fullSynopsis());
    line.getErr().println("Run '" + line.getCommandSpec().qualifiedName() + " --help' for more.");
    return CommandLine.ExitCode.USAGE;
  }

  private int failed(Exception failure) {
    SluiceException known = SluiceException.wrap("The command failed", failure);
    streams.report(String.valueOf(known.getMessage()), known, debug);
    return CommandLine.ExitCode.SOFTWARE;
  }

  private static PrintWriter printer(OutputStream stream) {
    return new PrintWriter(new OutputStreamWriter(stream, UTF_8), true);
  }

  /** The launcher picks the console that is absent without a terminal, on every JDK. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasTerminal() {
    return System.console() != null;
  }

  /** What {@code --version} prints. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Sluice " + Home.version()};
    }
  }
}
