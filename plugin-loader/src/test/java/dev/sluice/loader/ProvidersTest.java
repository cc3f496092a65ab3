package dev.sluice.loader;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.loader.jar.PluginClassLoader;
import dev.sluice.loader.jar.PluginJars;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProvidersTest {
  @Test
  void aProviderWhoseConstructorNeverReturnsIsGivenUp(@TempDir Path directory) throws IOException {
    TestPlugin.of(
            """
            package acme;
            public class Provider implements ConnectorProvider {
              public Provider() throws InterruptedException { Thread.currentThread().join(); }
              public String name() { return "acme"; }
              public Connector create(ConnectorContext context) { return null; }
            }
            """)
        .install(directory, "acme");
    try (PluginClassLoader classes =
        new PluginClassLoader("acme", PluginJars.openCopies(directory.resolve("acme")))) {
      assertThatThrownBy(() -> Providers.start("acme", classes, Duration.ZERO))
          .hasMessageContaining("were not made within 0 s");
    }
  }
}
