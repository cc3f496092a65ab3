package dev.sluice.suite;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import dev.sluice.loader.Lease;
import dev.sluice.loader.Plugins;
import dev.sluice.loader.TestPlugin;
import dev.sluice.spi.Connector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClashingLibrariesTest {
  @TempDir Path directory;

  private void install(String name, String version, String expression) throws IOException {
    Path guava = Checkout.ROOT.resolve("compat-tests/suite/target/guava/guava-" + version + ".jar");
    String jar =
        "new File(com.google.common.base.Strings.class.getProtectionDomain().getCodeSource().getLocation().getPath()).getName()";
    Path folder =
        TestPlugin.answering(name, expression + " + \" from \" + " + jar)
            .classPath(TestPlugin.locationOf(Connector.class), guava)
            .install(directory, name);
    Files.copy(guava, folder.resolve(guava.getFileName()));
  }

  @Test
  void twoPluginsAndTheHostEachRunTheirOwnGuava() throws IOException {
    // Each calls a member that the other two versions lack.
    install("older", "16.0.1", "com.google.common.base.Objects.firstNonNull(null, \"a\")");
    install(
        "newer",
        "25.1-jre",
        "com.google.common.base.MoreObjects.firstNonNull(null, com.google.common.base.CharMatcher.DIGIT.retainFrom(\"b2\"))");

    try (Plugins plugins = Plugins.in(directory);
        Lease older = plugins.catalog("a", Map.of("connector.name", "older"), directory).lease();
        Lease newer = plugins.catalog("b", Map.of("connector.name", "newer"), directory).lease()) {
      assertThat(TestPlugin.answer(older)).isEqualTo("a from guava-16.0.1.jar");
      assertThat(TestPlugin.answer(newer)).isEqualTo("2 from guava-25.1-jre.jar");
      assertThat(TestPlugin.locationOf(Strings.class).getFileName().toString())
          .matches("guava-[3-9]\\d\\..*");
    }
  }
}
