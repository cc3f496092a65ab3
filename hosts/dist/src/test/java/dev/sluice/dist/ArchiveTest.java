package dev.sluice.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchiveTest {
  @TempDir static Path scratch;
  static Unpacked unpacked;

  @BeforeAll
  static void unpack() throws Exception {
    unpacked = Unpacked.in(scratch, "my tools");
  }

  /** This JVM, and those that {@code -Dsluice.javas=HOME,HOME} names. */
  static Stream<String> javaHomes() {
    return Stream.concat(
        Stream.of(System.getProperty("java.home")),
        Stream.of(System.getProperty("sluice.javas", "").split(",", -1))
            .filter(home -> !home.isEmpty()));
  }

  @ParameterizedTest
  @MethodSource("javaHomes")
  void demoRunsWithoutAWordOnStandardError(String javaHome) throws Exception {
    Unpacked.Outcome demo = unpacked.sluice(Map.of("JAVA_HOME", javaHome), "demo");
    assertThat(demo.err()).isEmpty();
    assertThat(demo.out())
        .contains("Plugin hive", "Plugin olap", "SplitsGenerated: 200", "7104591.39");
    assertThat(demo.status()).isZero();
  }

  @Test
  void stoppedDemoLeavesNoFiles() throws Exception {
    Path temporary = Files.createDirectory(scratch.resolve("temporary"));
    Process demo =
        unpacked
            .process(
                Map.of("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary),
                unpacked.home() + "/bin/sluice",
                "demo")
            .start();
    assertThat(demo.inputReader(UTF_8).lines().anyMatch(line -> line.equals("OK"))).isTrue();
    assertThat(temporary).isDirectoryContaining("glob:**/sluice-demo*");
    demo.toHandle().destroy();
    assertThat(demo.waitFor()).isNotZero();
    assertThat(temporary).isDirectoryNotContaining("glob:**/sluice-demo*");
  }

  @Test
  void launcherFindsItsHomeThroughALink() throws Exception {
    Path link = Files.createSymbolicLink(scratch.resolve("link"), Path.of("my tools/bin/sluice"));
    assertThat(unpacked.run(Map.of("JAVA_OPTS", "-Xmx64m -XX:+UseG1GC"), link.toString(), "home"))
        .isEqualTo(new Unpacked.Outcome(0, unpacked.home() + "\n", ""));
    assertThat(unpacked.home().resolve("spark/sluice-spark.jar")).isRegularFile();
  }

  @Test
  void defaultCatalogsKeepTextInAnyLocale() throws Exception {
    Map<String, String> data = Map.of("SLUICE_DATA", "données");
    unpacked.sluice(
        data,
        "sql",
        "-e",
        "CREATE SCHEMA hive.s; CREATE TABLE hive.s.t PARTITIONED BY (p) AS SELECT '中' AS a, 'é' AS p");
    assertThat(unpacked.sluice(data, "sql", "--format=json", "-e", "SELECT * FROM hive.s.t"))
        .isEqualTo(new Unpacked.Outcome(0, "{\"a\":\"中\",\"p\":\"é\"}\n", ""));
    assertThat(scratch.resolve("données/warehouse")).isDirectory();
  }

  @Test
  void warmUpMakesLaterStartsShareClasses() throws Exception {
    // Java 17 archives no class from a path with a space.
    Unpacked plain = Unpacked.in(scratch, "tools");
    assertThat(plain.sluice(Map.of(), "warm-up").status()).isZero();
    Unpacked.Outcome start =
        plain.sluice(
            Map.of("SLUICE_CDS", "on", "JAVA_OPTS", "-Xlog:class+load"), "sql", "-e", "SELECT 1");
    assertThat(start.out().lines().filter(line -> line.contains("calcite.sql.SqlSelect source")))
        .singleElement()
        .asString()
        .contains("shared objects file");
  }

  @Test
  void statementsInTheDocsRun() throws Exception {
    Path script =
        Files.writeString(
            scratch.resolve("docs.sql"),
            Page.of("statements.md").code("sql") + Page.of("configuration.md").code("sql"));
    Unpacked.Outcome outcome = unpacked.sluice(Map.of(), "sql", "-f", script.toString());
    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out()).contains("RowsWritten: 1", "split_queue_capacity");
  }

  @Test
  void jdbcExampleRunsWithNoFlags() throws Exception {
    Path source =
        Files.writeString(scratch.resolve("Example.java"), Page.of("jdbc.md").code("java"));
    String java = System.getProperty("java.home") + "/bin/java";
    assertThat(
            unpacked.run(Map.of(), java, "-cp", unpacked.home() + "/lib/*", source.toString(), "."))
        .isEqualTo(new Unpacked.Outcome(0, "45\n", ""));
  }

  @Test
  void everyForeignJarIsListedWithItsLicence() throws IOException {
    Map<String, String> listed =
        new Page(Files.readString(unpacked.home().resolve("THIRD-PARTY.md"))).rows();
    try (Stream<Path> files = Files.walk(unpacked.home())) {
      List<String> shipped =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".jar") && !name.startsWith("sluice-"))
              .map(name -> name.replaceFirst("-\\d[\\d.]*(-\\w+)?\\.jar$", ""))
              .toList();
      assertThat(listed.keySet()).hasSameElementsAs(shipped);
    }
    assertThat(listed.values()).doesNotContain("");
  }
}
