package dev.sluice.cli.plugin;

import dev.sluice.loader.check.Release;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "new", description = "Write a Maven project with a working connector and its test.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class NewCommand implements Callable<Integer> {
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_-]{0,63}");

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "NAME", description = "The connector's name, as catalogs will give it.")
  private String name;

  @Option(names = "--dir", required = true, paramLabel = "DIR", description = "Where pom.xml goes.")
  private Path directory;

  @Override
  public Integer call() throws IOException {
    if (!NAME.matcher(name).matches()) {
      throw new ParameterException(
          spec.commandLine(),
          "'"
              + name
              + "' is no connector name. Give a lower-case letter, then up to 63 letters, digits, - or _.");
    }
    new Template(name).writeTo(directory);
    spec.commandLine()
        .getOut()
        .print(
            """
            Wrote the connector %s to %s. Build it there, and query it:

              mvn verify
              sluice sql --plugins target/plugins --catalogs catalogs -e 'SELECT * FROM `%s`.example.numbers LIMIT 3'
            """
                .formatted(name, directory, name));
    LocalRepository repository = LocalRepository.find();
    List<String> missing = repository.missingArtifacts();
    if (!missing.isEmpty()) {
      spec.commandLine()
          .getErr()
          .printf(
              "The project will not build yet: %s lacks version %s of %s. Run 'mvn -Dquick -DskipTests install' in a checkout of Sluice.%n",
              repository.path(), Release.CURRENT.version(), String.join(", ", missing));
    }
    return 0;
  }
}
