package dev.sluice.spi.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PropertyValuesTest {
  private static final Property<Long> SIZE = Property.size("cache.size", "Bytes.").withDefault(1L);
  private static final Property<String> DIRECTORY =
      Property.location("data.dir", "Where the data lies.");
  private static final Property<Integer> PIN =
      Property.integer("pin", "A secret.", 0, 9999).asSecret();

  @Test
  void readsValuesAsPeopleTypeThem() {
    assertThat(parse("cache.size", " 64 MiB ").get(SIZE)).isEqualTo(64L << 20);
    assertThat(parse("data.dir", "../my data").get(DIRECTORY)).isEqualTo("/etc/my data");
    assertThat(parse("data.dir", "s3://bucket/a").get(DIRECTORY)).isEqualTo("s3://bucket/a");
  }

  @Test
  void equalTextsGiveEqualValues() {
    Property<List<String>> files = Property.locations("files", "Some files.");
    Map<String, String> texts = Map.of("files", "a.xml, s3://bucket/b.xml,");
    PropertyValues values = PropertyValues.parse(List.of(files), texts, Path.of("/etc"));
    assertThat(values.get(files)).containsExactly("/etc/a.xml", "s3://bucket/b.xml");
    assertThat(values).isEqualTo(PropertyValues.parse(List.of(files), texts, Path.of("/etc")));
  }

  @Test
  void errorsSayWhatToDoAndShowNoSecret() {
    assertThatThrownBy(() -> parse("cache.sise", "1"))
        .hasMessageContaining("Did you mean 'cache.size'");
    assertThatThrownBy(() -> parse("cache.size", "999999999999TB"))
        .hasMessageContaining("such as 4096 or 64MB");
    assertThatThrownBy(() -> parse("pin", "12345"))
        .hasMessageContaining("pin")
        .hasMessageNotContaining("12345");
    assertThatThrownBy(() -> PropertyValues.DEFAULTS.get(DIRECTORY))
        .hasMessageContaining("data.dir is required");
    assertThat(parse("pin", "1234").toString()).doesNotContain("1234");
  }

  private static PropertyValues parse(String name, String text) {
    return PropertyValues.parse(
        List.of(SIZE, DIRECTORY, PIN), Map.of(name, text), Path.of("/etc/catalogs"));
  }
}
