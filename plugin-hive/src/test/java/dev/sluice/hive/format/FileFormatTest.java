package dev.sluice.hive.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FileFormatTest {
  @Test
  void aMetastoresClassesNameTheFormat() {
    for (FileFormat.Kind kind : EnumSet.complementOf(EnumSet.of(FileFormat.Kind.ORC_ACID))) {
      assertThat(FileFormat.of(kind.inputFormat(), kind.serde(), Map.of()).kind()).isEqualTo(kind);
    }
    assertThat(
            FileFormat.of(
                    FileFormat.Kind.TEXT.inputFormat(),
                    "org.apache.hive.hcatalog.data.JsonSerDe",
                    Map.of())
                .kind())
        .isEqualTo(FileFormat.Kind.JSON);
  }

  @Test
  void otherFormatsAreRefusedByName() {
    assertThatThrownBy(
            () ->
                FileFormat.of(
                    "org.apache.hadoop.mapred.SequenceFileInputFormat",
                    FileFormat.Kind.TEXT.serde(),
                    Map.of()))
        .hasMessageContaining("SequenceFileInputFormat");
    assertThatThrownBy(
            () ->
                FileFormat.of(
                    FileFormat.Kind.TEXT.inputFormat(),
                    "org.apache.hadoop.hive.serde2.RegexSerDe",
                    Map.of()))
        .hasMessageContaining("RegexSerDe");
    assertThatThrownBy(() -> FileFormat.storedAs("AVRO")).hasMessageContaining("AVRO");
  }

  @Test
  void anEncodedFormatKeepsOnlyThePropertiesThatBearOnFiles() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Reading.format(FileFormat.Kind.TEXT, "field.delim", "\0", "comment", "not for splits")
        .encode(new DataOutputStream(bytes));
    assertThat(
            FileFormat.decode(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())))
                .properties())
        .isEqualTo(Map.of("field.delim", "\0"));
  }
}
