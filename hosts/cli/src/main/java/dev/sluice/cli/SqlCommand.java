package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cli.output.Format;
import dev.sluice.cli.plugin.PluginsOption;
import dev.sluice.cli.shell.Runner;
import dev.sluice.cli.shell.Shell;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.sql.engine.Engine;
import dev.sluice.sql.engine.Home;
import dev.sluice.sql.engine.Session;
import dev.sluice.sql.parser.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
    name = "sql",
    sortOptions = false,
    description = "Run statements from -e, -f or standard input, or open a shell.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class SqlCommand implements Callable<Integer> {
  @ParentCommand private Sluice root;
  @Spec private CommandSpec spec;

  @Option(
      names = "--catalogs",
      paramLabel = "DIR",
      description =
          "A NAME.properties for each catalog. By default, embedded ones in $SLUICE_DATA.")
  private Path catalogs = Home.directory().resolve("etc/catalogs");

  @Mixin private PluginsOption plugins;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  private Format format = Format.TABLE;

  @Option(names = "--header", description = "Start each CSV result with the columns' labels.")
  private boolean header;

  @Option(names = "-e", paramLabel = "SQL", description = "Statements, separated by semicolons.")
  private @Nullable String statements;

  @Option(names = "-f", paramLabel = "FILE", description = "A UTF-8 file of statements.")
  private @Nullable Path file;

  @Override
  public Integer call() throws IOException {
    checkUsage();
    Streams streams = root.streams();
    try (Engine engine = new Engine(catalogs, plugins.directory())) {
      Session session = engine.session(System.getProperty("user.name"), PropertyValues.DEFAULTS);
      Runner runner = new Runner(session, streams, format.printer(header), root.debug());
      if (statements == null && file == null && streams.terminal()) {
        new Shell(session, runner).run();
        return 0;
      }
      return runScript(runner, streams.in()) ? 0 : 1;
    }
  }

  private boolean runScript(Runner runner, InputStream input) throws IOException {
    try (Reader text =
        statements != null
            ? new StringReader(statements)
            : new InputStreamReader(
                file == null ? input : Files.newInputStream(file), UTF_8.newDecoder())) {
      return runner.runAll(new Script(text), file == null ? "the input" : file.toString());
    } catch (CharacterCodingException e) {
      throw new SluiceException(
          SluiceException.Kind.USER_ERROR,
          "Cannot read "
              + (file == null ? "the input" : file)
              + ": it is not UTF-8. Save it as UTF-8.",
          e);
    }
  }

  private void checkUsage() {
    if (statements != null && file != null) {
      throw misuse("Give -e or -f, not both.");
    } else if (file != null && (!Files.isReadable(file) || Files.isDirectory(file))) {
      throw misuse("Cannot read " + file + ". Give -f the path of a file of statements.");
    } else if (!Files.isDirectory(catalogs)) {
      throw misuse(
          catalogs + " is not a directory. Give --catalogs one that holds NAME.properties files.");
    }
  }

  private ParameterException misuse(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
