package dev.sluice.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogKeysTest {
  @Test
  void manualListsEachKeyWithItsDefault() throws IOException {
    List<String> documented =
        Files.readAllLines(Path.of(System.getProperty("sluice.root"), "docs/hive.md")).stream()
            .filter(line -> line.startsWith("| `hive."))
            .toList();
    List<Property<?>> own =
        CatalogKeys.ALL.stream().filter(key -> key.name().startsWith("hive.")).toList();
    assertThat(documented).hasSameSizeAs(own);
    for (int i = 0; i < own.size(); i++) {
      String otherwise =
          PropertyValues.DEFAULTS.find(own.get(i)).map(value -> " " + value + " |").orElse("");
      assertThat(documented.get(i)).startsWith("| `" + own.get(i).name() + "` |" + otherwise);
    }
  }
}
