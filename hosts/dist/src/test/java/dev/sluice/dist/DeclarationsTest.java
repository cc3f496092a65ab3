package dev.sluice.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.sql.jdbc.Address;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The docs name every setting and key that is declared, and no other, with its real default. */
class DeclarationsTest {
  private static List<Property<?>> ofPlugins(Function<ConnectorProvider, List<Property<?>>> kind)
      throws IOException {
    List<Property<?>> declared = new ArrayList<>();
    for (String name : List.of("hive", "olap")) {
      List<URL> jars = new ArrayList<>();
      try (DirectoryStream<Path> files =
          Files.newDirectoryStream(
              Page.DOCS.resolveSibling("plugin-" + name + "/target/plugins/" + name))) {
        for (Path jar : files) {
          jars.add(jar.toUri().toURL());
        }
      }
      try (URLClassLoader loader =
          new URLClassLoader(jars.toArray(URL[]::new), ConnectorProvider.class.getClassLoader())) {
        ServiceLoader.load(ConnectorProvider.class, loader)
            .forEach(provider -> declared.addAll(kind.apply(provider)));
      }
    }
    return declared;
  }

  private static void assertAgree(Map<String, String> documented, List<Property<?>> declared) {
    assertThat(documented.keySet())
        .hasSameElementsAs(declared.stream().map(Property::name).toList());
    for (Property<?> property : declared) {
      PropertyValues.DEFAULTS
          .find(property)
          .ifPresent(
              value ->
                  assertThat((Object) property.parse(documented.get(property.name()), Page.DOCS))
                      .as(property.name())
                      .isEqualTo(value));
    }
  }

  @Test
  void settings() throws IOException {
    List<Property<?>> declared = ofPlugins(ConnectorProvider::settings);
    declared.addAll(RuntimeSettings.ALL);
    assertAgree(Page.of("configuration.md").section("Settings").rows(), declared);
  }

  @Test
  void catalogKeys() throws IOException {
    Map<String, String> documented = new TreeMap<>();
    for (String page : List.of("hive.md", "olap.md", "storage.md")) {
      documented.putAll(Page.of(page).rows());
    }
    documented.keySet().removeIf(name -> !name.matches("(hive|olap|s3)\\.[\\w.-]+"));
    assertAgree(documented, ofPlugins(ConnectorProvider::catalogProperties));
  }

  @Test
  void urlProperties() throws IOException {
    assertAgree(Page.of("jdbc.md").section("The URL").rows(), Address.PROPERTIES);
  }
}
