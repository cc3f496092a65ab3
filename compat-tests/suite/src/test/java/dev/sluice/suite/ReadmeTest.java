package dev.sluice.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.loader.TestPlugin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
  @TempDir Path folder;

  @Test
  void connectorLoadsAndAnswers() throws IOException {
    TestPlugin.of("package acme;\n" + block("java")).install(folder.resolve("plugins"), "system");
    Files.writeString(folder.resolve("system.properties"), "connector.name=system");
    assertThat(
            sql(
                folder.resolve("plugins"),
                "SELECT value FROM system.jvm.properties WHERE name = 'user.language'"))
        .isEqualTo("tr\n");
  }

  @Test
  void statementsRun() throws IOException {
    Files.writeString(
        folder.resolve("hive.properties"), "connector.name=hive\nhive.warehouse.dir=warehouse");
    assertThat(sql(Checkout.ROOT.resolve("plugin-hive/target/plugins"), block("sql")).lines())
        .containsExactlyElementsOf(
            IntStream.range(0, 7).mapToObj(store -> store + ",100").toList());
  }

  private String sql(Path plugins, String statements) {
    Cli result =
        Cli.run(
            "sql", "--catalogs", folder, "--plugins", plugins, "--format", "csv", "-e", statements);
    assertThat(result.err()).isEmpty();
    return result.out();
  }

  private static String block(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(Checkout.ROOT.resolve("README.md")))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
