package dev.sluice.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.SluiceException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocationTest {
  @ParameterizedTest
  @CsvSource({
    "/a/b/, file:/a/b",
    "file:///a/b, file:/a/b",
    "file://localhost/a, file:/a",
    "FILE:/a/k=1%3A2 #?, file:/a/k=1%3A2 #?",
    "s3a://bucket, s3a://bucket/",
    "s3://bucket/a@b:c//, s3://bucket/a@b:c",
    "hdfs://host:8020/a@b, hdfs://host:8020/a@b"
  })
  void textIsReadWithoutUnescaping(String text, String expected) {
    assertThat(Location.parse(text)).hasToString(expected).isEqualTo(Location.parse(expected));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ".", "..", "a/b", "a\0"})
  void childCannotLeaveItsDirectory(String name) {
    assertThatThrownBy(() -> Location.parse("/a").child(name)).hasMessageContaining("lead out");
  }

  @Test
  void parentUndoesChild() {
    Location root = Location.parse("s3://b");
    assertThat(root.resolve("x/y").parent()).isEqualTo(root.child("x"));
    assertThat(root.child("x").parent()).isEqualTo(root).isEqualTo(root.parent());
    assertThatThrownBy(() -> root.resolve("x/../y")).isInstanceOf(SluiceException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3n://key:hush@bucket/a", "s3a://key:hush/hush@bucket/a"})
  void credentialsAreRefusedUnseen(String text) {
    assertThatThrownBy(() -> Location.parse(text))
        .hasMessageContaining("credentials")
        .hasMessageNotContaining("hush");
  }

  @Test
  void twoSlashesAfterFileAreExplained() {
    assertThatThrownBy(() -> Location.parse("file://data/t")).hasMessageContaining("three slashes");
  }
}
