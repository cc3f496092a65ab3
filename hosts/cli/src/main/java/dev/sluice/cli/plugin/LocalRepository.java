package dev.sluice.cli.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.loader.check.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Maven's local repository, in which a new project will look for Sluice's libraries. */
record LocalRepository(Path path) {
  private static final Pattern SETTING =
      Pattern.compile("<localRepository>([^<]+)</localRepository>");
  private static final List<String> NEEDED =
      List.of(
          "sluice-bom",
          "sluice-parent",
          "sluice-spi",
          "sluice-plugin-loader",
          "sluice-scan-runtime",
          "sluice-conformance-kit");

  /** Looks where Maven does: at its system property, then in the user's settings. */
  static LocalRepository find() throws IOException {
    String home = System.getProperty("user.home");
    Path settings = Path.of(home, ".m2", "settings.xml");
    String text = Files.isReadable(settings) ? new String(Files.readAllBytes(settings), UTF_8) : "";
    Matcher setting = SETTING.matcher(text.replaceAll("(?s)<!--.*?-->", ""));
    String configured =
        setting.find()
            ? setting.group(1).strip().replace("${user.home}", home)
            : home + "/.m2/repository";
    return new LocalRepository(Path.of(System.getProperty("maven.repo.local", configured)));
  }

  List<String> missingArtifacts() {
    String version = Release.CURRENT.version();
    return NEEDED.stream()
        .filter(
            artifact ->
                !Files.exists(
                    path.resolve(
                        Path.of(
                            "dev",
                            "sluice",
                            artifact,
                            version,
                            artifact + "-" + version + ".pom"))))
        .toList();
  }
}
