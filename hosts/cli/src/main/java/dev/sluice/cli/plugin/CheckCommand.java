package dev.sluice.cli.plugin;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.loader.check.ApiVersion;
import dev.sluice.loader.check.PluginCheck;
import dev.sluice.loader.check.Problem;
import dev.sluice.loader.check.Release;
import dev.sluice.loader.check.Verdict;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "check", description = "Say whether a plugin would load, without running it.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class CheckCommand implements Callable<Integer> {
  private enum Format {
    TEXT,
    JSON
  }

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "PATH", description = "A plugin's folder, or its only jar.")
  private Path plugin;

  @Option(
      names = "--api",
      paramLabel = "VERSION",
      description = "The API version of an older host.")
  private String api = Release.CURRENT.api().toString();

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
  private Format format = Format.TEXT;

  @Override
  public Integer call() throws IOException {
    if (!Files.exists(plugin)) {
      throw new ParameterException(
          spec.commandLine(), plugin + " does not exist. Give a plugin's folder or jar.");
    }
    Verdict verdict = PluginCheck.of(plugin, hostApi());
    PrintWriter out = spec.commandLine().getOut();
    out.println(format == Format.JSON ? json(verdict) : text(verdict));
    return verdict.loads() ? 0 : 1;
  }

  private ApiVersion hostApi() {
    Release release = Release.CURRENT;
    return ApiVersion.parse(api.contains(".") ? api : api + ".0")
        .filter(version -> !version.isAfter(release.api()) && !release.oldestApi().isAfter(version))
        .orElseThrow(
            () ->
                new ParameterException(
                    spec.commandLine(),
                    "This release knows nothing of API '"
                        + api
                        + "'. Give --api a version from "
                        + release.oldestApi()
                        + " to "
                        + release.api()
                        + "."));
  }

  private static String text(Verdict verdict) {
    String outcome =
        "Plugin "
            + verdict.plugin()
            + (verdict.loads() ? " would" : " would not")
            + " load on a host with API "
            + verdict.hostApi()
            + ".";
    return Stream.concat(Stream.of(outcome), verdict.reasons().stream())
        .collect(Collectors.joining(System.lineSeparator() + "  "));
  }

  private static String json(Verdict verdict) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      json.writeStartObject();
      json.writeStringField("plugin", verdict.plugin());
      json.writeStringField("api", verdict.stamp().map(Object::toString).orElse(null));
      json.writeStringField("hostApi", verdict.hostApi().toString());
      json.writeBooleanField("loads", verdict.loads());
      json.writeArrayFieldStart("problems");
      for (Problem problem : verdict.problems()) {
        json.writeStartObject();
        json.writeStringField("kind", problem.kind().name());
        json.writeStringField("message", problem.message());
        json.writeStringField("remedy", problem.remedy());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    return text.toString();
  }
}
