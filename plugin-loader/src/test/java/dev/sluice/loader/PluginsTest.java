package dev.sluice.loader;

import static dev.sluice.loader.TestPlugin.answer;
import static dev.sluice.loader.TestPlugin.answering;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
  @TempDir Path directory;

  private String ask(String connector) throws IOException {
    try (Plugins plugins = Plugins.in(directory)) {
      return answer(plugins.catalog("c", Map.of("connector.name", connector), directory));
    }
  }

  @Test
  void refusedPluginsAreNamedWithTheirReasonsAndTheOthersLoad() throws IOException {
    TestPlugin good = answering("good", "42");
    good.install(directory, "good");
    good.install(directory, "a-copy");
    good.writeTo(directory.resolve("good.jar"));
    good.stamped(null).install(directory, "unstamped");
    good.stamped("fifteen").install(directory, "misstamped");
    good.stamped("999.0").install(directory, "future");
    good.stamped("1.0").install(directory, "ancient");
    answering(
            "crashing",
            "1",
            "static { if (true) throw new IllegalStateException(\"no licence\"); }")
        .install(directory, "crashing");
    answering("Not A Word", "1").install(directory, "misnamed");
    TestPlugin.library().install(directory, "library");
    TestPlugin.of().install(directory, "hollow");
    Files.createDirectory(directory.resolve("empty"));
    Files.writeString(Files.createDirectory(directory.resolve("torn")).resolve("half.jar"), "PK");
    Files.writeString(directory.resolve("README.txt"), "not a plugin");
    Files.writeString(directory.resolve("good/._good.jar"), "a side file of macOS");

    try (Plugins plugins = Plugins.in(directory)) {
      Map<String, String> states =
          plugins.list().stream()
              .collect(
                  Collectors.toMap(
                      PluginStatus::name, status -> status.refusal().orElse("loaded")));
      assertThat(states).hasSize(13).containsEntry("good", "loaded");
      assertThat(states.get("a-copy")).contains("duplicate", "belongs to plugin good");
      assertThat(states.get("good.jar")).contains("duplicate");
      assertThat(states.get("unstamped")).contains("unstamped.jar has no Sluice-Api-Version");
      assertThat(states.get("misstamped")).contains("'fifteen'");
      assertThat(states.get("future")).contains("needs API 999.0", "upgrade the host");
      assertThat(states.get("ancient")).contains("built for API 1.0", "Rebuild");
      assertThat(states.get("crashing")).contains("did not start", "no licence");
      assertThat(states.get("misnamed")).contains("'Not A Word'");
      assertThat(states.get("library")).contains("None of its jars declares a connector");
      assertThat(states.get("hollow")).contains("'acme.Provider', which none of the jars holds");
      assertThat(states.get("empty")).contains("no jar");
      assertThat(states.get("torn")).contains("half.jar is not a whole jar");
    }
    assertThat(ask("good")).isEqualTo("42");
    assertThatThrownBy(() -> ask("future"))
        .hasMessageContainingAll("Catalog c", "Plugin future was refused", "999.0");
    assertThatThrownBy(() -> ask("other")).hasMessageContainingAll("'other'", "[good]");
  }

  @Test
  void usingOnePluginRunsNoOther() throws IOException {
    Path marker = directory.resolve("ran");
    answering("noisy", "1", "static { new File(\"%s\").mkdir(); }".formatted(marker))
        .install(directory, "noisy");
    answering("quiet", "2").install(directory, "quiet");

    assertThat(ask("quiet")).isEqualTo("2");
    assertThat(marker).doesNotExist();
    assertThat(ask("noisy")).isEqualTo("1");
    assertThat(marker).exists();
  }

  @Test
  void aPluginMayBeOneJarOfAnyName() throws IOException {
    answering("acme", "7").writeTo(directory.resolve("acme-connector-1.0.jar"));

    assertThat(ask("ACME")).isEqualTo("7");
  }

  @Test
  void aBackupDoesNotServeInPlaceOfARefusedPlugin() throws IOException {
    TestPlugin plugin = answering("acme", "1");
    plugin.install(directory, "acme.old");
    plugin.stamped("999.0").install(directory, "acme");

    assertThatThrownBy(() -> ask("acme")).hasMessageContaining("Plugin acme was refused");
  }

  @Test
  void aPluginSeesTheJdkAndTheSpiButNotTheHost() throws IOException {
    String sees =
        """
        static boolean sees(String name) {
          try { return Class.forName(name) != null; } catch (ClassNotFoundException e) { return false; }
        }
        """;
    String expression =
        Stream.of(
                "java.sql.Date",
                "dev.sluice.spi.scan.Scan",
                "dev.sluice.loader.Plugins",
                "org.objectweb.asm.Type",
                "org.junit.jupiter.api.Test")
            .map(name -> "sees(\"" + name + "\")")
            .collect(Collectors.joining(", ", "List.of(", ")"));
    answering("acme", expression, sees).install(directory, "acme");

    assertThat(ask("acme")).isEqualTo("[true, true, false, false, false]");
  }

  @Test
  void aBundledSpiIsIgnored() throws IOException {
    Path folder =
        answering("acme", "Scan.class.getClassLoader() == getClass().getClassLoader()")
            .install(directory, "acme");
    TestPlugin.library(
            "package dev.sluice.spi.scan; public interface Scan { void fromAnotherVersion(); }")
        .writeTo(folder.resolve("a-sluice-spi.jar"));

    assertThat(ask("acme")).isEqualTo("false");
  }

  @Test
  void librariesFindTheirResourcesAndVersion() throws IOException {
    String read =
        """
        static String read() throws IOException {
          java.net.URL first = Thread.currentThread().getContextClassLoader().getResource("a b/\u00e9#1.txt");
          return new String(first.openStream().readAllBytes())
              + new String(new java.net.URL(first, "next.txt").openStream().readAllBytes())
              + Collections.list(Provider.class.getClassLoader().getResources("a b/next.txt")).size()
              + " " + Provider.class.getPackage().getImplementationVersion();
        }
        """
            .replace("\u00e9", "\\u00e9");
    Path folder =
        answering("acme", "read()", read)
            .resource("a b/\u00e9#1.txt", "one ")
            .resource("a b/next.txt", "two ")
            .install(directory, "acme");
    TestPlugin.library().resource("a b/next.txt", "hidden").writeTo(folder.resolve("z.jar"));

    assertThat(ask("acme")).isEqualTo("one two 2 1.2.3");
  }

  @Test
  void anInterruptDuringTheFirstUseDoesNotGetThePluginRefused() throws IOException {
    answering("acme", "1").install(directory, "acme");
    try (Plugins plugins = Plugins.in(directory)) {
      Catalog catalog = plugins.catalog("c", Map.of("connector.name", "acme"), directory);

      Thread.currentThread().interrupt();
      assertThatThrownBy(plugins::list)
          .hasMessageContaining("Interrupted while plugin acme was loading");
      assertThat(Thread.interrupted()).isTrue();
      assertThat(answer(catalog)).isEqualTo("1");
    }
  }

  @Test
  void aMissingDirectoryIsAnErrorThatNamesIt() {
    assertThatThrownBy(() -> Plugins.in(directory.resolve("nowhere")))
        .hasMessageContainingAll("nowhere", "one folder of jars");
  }
}
