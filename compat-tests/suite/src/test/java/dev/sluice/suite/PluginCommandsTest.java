package dev.sluice.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.loader.TestPlugin;
import dev.sluice.loader.check.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginCommandsTest {
  @TempDir static Path plugins;

  @BeforeAll
  static void install() throws IOException {
    TestPlugin.template().install(plugins, "acme");
    TestPlugin.answering("later", "Counters.later()")
        .against(
            "package dev.sluice.spi.context; public class Counters { public static int later() { return 0; } }")
        .stamped("99.0")
        .install(plugins, "later");
    Files.createSymbolicLink(
        plugins.resolve("hive"), Checkout.ROOT.resolve("plugin-hive/target/plugins/hive"));
  }

  @AfterAll
  static void unlink() throws IOException {
    Files.delete(plugins.resolve("hive"));
  }

  @Test
  void listShowsEachPluginsVersionAndState() {
    Cli list = Cli.run("plugin", "list", "--plugins", plugins);

    assertThat(list.status()).isZero();
    assertThat(list.out().lines())
        .satisfiesExactly(
            header -> assertThat(header).isEqualTo("NAME   API    STATE"),
            acme -> assertThat(acme).isEqualTo("acme   " + Release.CURRENT.api() + "   loaded"),
            hive -> assertThat(hive).startsWith("hive").endsWith("loaded"),
            later ->
                assertThat(later)
                    .startsWith("later  99.0   refused: It needs API 99.0")
                    .contains("Missing: Counters.later()"));
  }

  @Test
  void checkGivesItsVerdictAsAnExitStatus() {
    assertThat(Cli.run("plugin", "check", plugins.resolve("hive")).status()).isZero();
    assertThat(Cli.run("plugin", "check", plugins.resolve("acme/acme.jar")))
        .isEqualTo(
            new Cli(
                0,
                "Plugin acme would load on a host with API " + Release.CURRENT.api() + ".\n",
                ""));

    Cli older = Cli.run("plugin", "check", plugins.resolve("acme"), "--api", "14.0");
    assertThat(older.status()).isOne();
    assertThat(older.out()).contains("would not load on a host with API 14.0", "stamp it 14.0");
  }

  @Test
  void checkWritesJsonForCi() {
    Cli check =
        Cli.run("plugin", "check", plugins.resolve("later"), "--format", "json", "--api", "14.0");

    assertThat(check.status()).isOne();
    assertThat(check.out())
        .isEqualToIgnoringWhitespace(
            """
            {"plugin": "later", "api": "99.0", "hostApi": "14.0", "loads": false, "problems": [
              {"kind": "API_TOO_NEW", "message": "It needs API 99.0; the host has 14.0.",
               "remedy": "Rebuild it against the host's API, or upgrade the host."},
              {"kind": "MISSING_METHOD", "message": "Missing: Counters.later(), used by acme.Provider$1$1.",
               "remedy": "Rebuild it against the host's API."}]}
            """);
  }

  @Test
  void wrongUsageExitsWithTwo() {
    assertThat(
            List.of(
                Cli.run("plugin"),
                Cli.run("plugin", "check", plugins.resolve("nothing")),
                Cli.run("plugin", "check", plugins.resolve("acme"), "--api", "13.0"),
                Cli.run("plugin", "list", "--plugins", plugins.resolve("nothing")),
                Cli.run("plugin", "new", "../Up", "--dir", plugins.resolve("nothing"))))
        .allSatisfy(run -> assertThat(run.status()).as(run.toString()).isEqualTo(2));
    assertThat(plugins.resolve("nothing")).doesNotExist();
  }

  @Test
  void newOverwritesNothing(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("pom.xml"), "mine");

    Cli run = Cli.run("plugin", "new", "acme", "--dir", directory);

    assertThat(run.status()).isOne();
    assertThat(run.err()).contains("pom.xml exists already");
    assertThat(directory.toFile().list()).containsExactly("pom.xml");
    assertThat(directory.resolve("pom.xml")).hasContent("mine");
  }

  @Test
  void theTutorialQuotesTheTemplate(@TempDir Path directory) throws IOException {
    assertThat(Cli.run("plugin", "new", "acme", "--dir", directory).status()).isZero();

    Checkout.assertQuotes("docs/writing-a-connector.md", directory);
  }
}
