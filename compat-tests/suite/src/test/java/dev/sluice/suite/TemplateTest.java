package dev.sluice.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.loader.check.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A newcomer's path: install the libraries, write a project elsewhere, build it and query it. */
class TemplateTest {
  private static final List<String> LIBRARIES =
      List.of("spi", "plugin-loader", "scan-runtime", "conformance-kit");

  @TempDir Path work;
  Path repository;

  /**
   * A repository with none of Sluice in it. Links to the outer build's save downloading the rest.
   */
  @BeforeEach
  void makePrivateRepository() throws IOException {
    repository = work.resolve("repository");
    Path outer = Path.of(System.getProperty("outer.maven.repository"));
    link(outer, repository, "dev");
    link(outer.resolve("dev"), repository.resolve("dev"), "sluice");
    System.setProperty("maven.repo.local", repository.toString());
  }

  @AfterEach
  void forgetPrivateRepository() throws IOException {
    System.clearProperty("maven.repo.local");
    try (Stream<Path> links = Files.find(repository, 2, (path, file) -> file.isSymbolicLink())) {
      for (Path link : links.toList()) {
        Files.delete(link);
      }
    }
  }

  @Test
  void aNewProjectBuildsOutsideTheCheckoutAndServesQueries() throws Exception {
    Cli early = Cli.run("plugin", "new", "early", "--dir", work.resolve("early"));
    assertThat(early.status()).isZero();
    assertThat(early.err()).contains("will not build yet", "sluice-conformance-kit", "install");

    maven(
        copyOfCheckout(),
        "-Dquick",
        "-Ppublish",
        "-Dmaven.test.skip",
        "-pl",
        "bom,compat-tests/kit",
        "-am",
        "install");
    String version = Release.CURRENT.version();
    for (String library : LIBRARIES) {
      Path folder = repository.resolve("dev/sluice/sluice-" + library + "/" + version);
      assertThat(folder)
          .isDirectoryContaining("glob:**-sources.jar")
          .isDirectoryContaining("glob:**-javadoc.jar");
    }

    Path project = work.resolve("my connector");
    assertThat(Cli.run("plugin", "new", "my-db", "--dir", project).err()).isEmpty();
    Path plugins = project.resolve("target/plugins");
    Files.createFile(Files.createDirectories(plugins.resolve("my-db")).resolve("dropped-1.0.jar"));
    assertThat(maven(project, "verify")).containsPattern("Tests run: 1\\d, Failures: 0, Errors: 0");

    assertThat(plugins.resolve("my-db").toFile().list()).containsExactly("my-db-connector.jar");
    assertThat(Cli.run("plugin", "check", plugins.resolve("my-db")).status()).isZero();
    String query = "SELECT count(*), sum(square) FROM `my-db`.example.numbers WHERE parity = 'odd'";
    assertThat(
            Cli.run(
                "sql",
                "--plugins",
                plugins,
                "--catalogs",
                project.resolve("catalogs"),
                "--format",
                "csv",
                "-e",
                query))
        .isEqualTo(
            new Cli(
                0,
                "500,"
                    + LongStream.range(0, 1000).filter(n -> n % 2 == 1).map(n -> n * n).sum()
                    + "\n",
                ""));
  }

  private String maven(Path project, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("outer.maven.home"), "bin", "mvn").toString());
    command.addAll(
        List.of("--batch-mode", "--no-transfer-progress", "-Dmaven.repo.local=" + repository));
    command.addAll(List.of(arguments));
    return Checkout.run(project, command);
  }

  /** Installing from the checkout itself would rewrite the jars that this build is using. */
  private Path copyOfCheckout() throws IOException {
    Path copy = work.resolve("checkout");
    List<Path> files = new ArrayList<>(List.of(Checkout.ROOT.resolve("pom.xml")));
    for (String module : Pom.of("").modules()) {
      files.add(Checkout.ROOT.resolve(module).resolve("pom.xml"));
    }
    for (String module : List.of("spi", "plugin-loader", "scan-runtime", "compat-tests/kit")) {
      try (Stream<Path> sources = Files.walk(Checkout.ROOT.resolve(module).resolve("src/main"))) {
        sources.filter(Files::isRegularFile).forEach(files::add);
      }
    }
    for (Path file : files) {
      Path target = copy.resolve(Checkout.ROOT.relativize(file));
      Files.createDirectories(target.getParent());
      Files.copy(file, target);
    }
    return copy;
  }

  private static void link(Path from, Path into, String except) throws IOException {
    Files.createDirectories(into);
    for (String name : Objects.requireNonNullElse(from.toFile().list(), new String[0])) {
      if (!name.equals(except)) {
        Files.createSymbolicLink(into.resolve(name), from.resolve(name));
      }
    }
  }
}
