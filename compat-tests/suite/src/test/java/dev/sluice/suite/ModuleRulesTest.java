package dev.sluice.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.loader.check.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Dependencies point one way: from plugins to the SPI, and from hosts through the loader and
 * runtime.
 */
class ModuleRulesTest {
  private static final String MAIN_DEPENDENCIES =
      "/project/dependencies/dependency[not(scope='test')]";
  private static final List<String> PLUGINS = List.of("plugin-hive", "plugin-olap");

  @ParameterizedTest
  @CsvSource({
    "spi-api-surface,  spi",
    "plugin-loader,    spi",
    "scan-runtime,     spi",
    "plugin-storage,   spi",
    "plugin-hive,      spi plugin-storage",
    "plugin-olap,      spi plugin-storage",
    "compat-tests/kit, spi plugin-loader scan-runtime",
    "hosts/sql,        spi plugin-loader scan-runtime",
    "hosts/spark,      spi plugin-loader scan-runtime",
    "hosts/cli,        spi plugin-loader scan-runtime sql"
  })
  void aModuleDependsOnlyOnThoseBelowIt(String module, String allowed) throws IOException {
    assertThat(Pom.of(module).select(MAIN_DEPENDENCIES + "[groupId='dev.sluice']/artifactId"))
        .isNotEmpty()
        .isSubsetOf(Stream.of(allowed.split(" ")).map(name -> "sluice-" + name).toList());
  }

  @Test
  void theSpiNeedsOnlyTheJdk() throws IOException {
    assertThat(Pom.of("spi").select(MAIN_DEPENDENCIES)).isEmpty();
    assertThat(Pom.of("").select(MAIN_DEPENDENCIES + "[not(scope='provided')]")).isEmpty();
  }

  @Test
  void pluginsLeaveTheSpiToTheHost() throws IOException {
    for (String plugin : PLUGINS) {
      assertThat(Pom.of(plugin).select(MAIN_DEPENDENCIES + "[artifactId='sluice-spi']/scope"))
          .containsExactly("provided");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plugin-loader",
        "scan-runtime",
        "compat-tests/kit",
        "hosts/sql",
        "hosts/cli",
        "hosts/spark"
      })
  void noHostNamesAPluginsClassOrHasOneOnItsTestClassPath(String module) throws IOException {
    try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve(module).resolve("src/main"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".java")))
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(file)
                      .content(UTF_8)
                      .doesNotContainPattern("dev\\.sluice\\.(hive|olap|storage)\\b"));
    }
    assertThat(
            Pom.of(module)
                .select(
                    "/project/dependencies/dependency[not(type='pom' or type='test-jar')]/artifactId"))
        .doesNotContain("sluice-plugin-hive", "sluice-plugin-olap");
  }

  @Test
  void theBomListsThePublishedLibrariesAtTheProjectsVersion() throws IOException {
    List<String> published = new ArrayList<>();
    for (String module : Pom.of("").modules()) {
      Pom pom = Pom.of(module);
      if (pom.select("/project/properties/sluice.internal").contains("false")) {
        published.add(pom.artifact());
      }
    }

    assertThat(Pom.of("bom").select("//dependency/artifactId"))
        .containsExactlyInAnyOrderElementsOf(published);
    assertThat(Pom.of("bom").select("/project/version")).containsExactly(Release.CURRENT.version());
  }
}
