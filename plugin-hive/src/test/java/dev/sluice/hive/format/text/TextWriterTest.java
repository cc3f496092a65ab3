package dev.sluice.hive.format.text;

import static dev.sluice.hive.format.FileFormat.Kind.CSV;
import static dev.sluice.hive.format.FileFormat.Kind.JSON;
import static dev.sluice.hive.format.FileFormat.Kind.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.RandomRows;
import dev.sluice.hive.format.Reading;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextWriterTest {
  private static final List<List<Object>> AWKWARD =
      Stream.of(
              "a,b",
              "say \"hi\"",
              "\"",
              "back\\slash\\",
              "\\N",
              " padded ",
              "",
              "\u0001\u0002",
              "é東😀")
          .map(text -> List.<Object>of(text, text))
          .toList();

  @Test
  void everyTypeComesBackFromDelimitedText() throws IOException {
    checkRoundTrip(
        Reading.format(TEXT),
        RandomRows.SCALARS
            + ", m MAP<STRING, STRUCT<x:INT, y:DATE>>, s2 STRUCT<a:INT, b:MAP<INT,STRING>>");
  }

  @Test
  void everyTypeComesBackFromJson() throws IOException {
    checkRoundTrip(Reading.format(JSON), RandomRows.SCALARS + ", " + RandomRows.NESTED);
  }

  @Test
  void awkwardStringsComeBack() throws IOException {
    for (FileFormat format :
        List.of(
            Reading.format(TEXT, "field.delim", ",", "escape.delim", "\\"),
            Reading.format(CSV),
            Reading.format(JSON))) {
      byte[] file = RandomRows.write(format, Reading.columns("a STRING, b STRING"), AWKWARD);
      assertThat(new Reading(format, "a STRING, b STRING").rows(file)).isEqualTo(AWKWARD);
    }
  }

  @Test
  void delimitedTextIsWhatHiveWrites() throws IOException {
    FileFormat format = Reading.format(TEXT, "escape.delim", "\\");
    List<Object> row = Arrays.asList(1L, null, "two\nlines", List.of(1L, 2L), Map.of("k", 3L));
    assertThat(
            RandomRows.write(
                format,
                Reading.columns("a INT, b INT, c STRING, d ARRAY<INT>, e MAP<STRING,INT>"),
                List.of(row)))
        .asString(UTF_8)
        .isEqualTo("1\u0001\\N\u0001two\\nlines\u00011\u00022\u0001k\u00033\n");
  }

  @Test
  void skippedLinesAndTheEncodingAreWritten() throws IOException {
    FileFormat format =
        Reading.format(
            TEXT,
            "field.delim",
            ";",
            "skip.header.line.count",
            "2",
            "skip.footer.line.count",
            "1",
            "serialization.encoding",
            "ISO-8859-1");
    byte[] file =
        RandomRows.write(format, Reading.columns("id INT, name STRING"), List.of(List.of(1L, "é")));
    assertThat(file).asString(StandardCharsets.ISO_8859_1).isEqualTo("id;name\n\n1;é\n\n");
    assertThatThrownBy(
            () ->
                RandomRows.write(
                    format, Reading.columns("id INT, name STRING"), List.of(List.of(1L, "東"))))
        .hasMessageContaining("ISO-8859-1");
  }

  @Test
  void valuesThatWouldReadBackWrongAreRefused() {
    assertRefused(Reading.format(TEXT), "v STRING", "two\nlines", "ESCAPED BY");
    assertRefused(Reading.format(TEXT, "field.delim", "-"), "v INT", -1L, "ESCAPED BY");
    assertRefused(Reading.format(TEXT), "v STRING", "\\N", "read back as NULL");
    assertRefused(
        Reading.format(TEXT), "v ARRAY<INT>", Collections.singletonList(null), "read back as NULL");
    assertRefused(Reading.format(TEXT), "v ARRAY<STRING>", List.of(""), "empty array");
    assertRefused(Reading.format(CSV), "v STRING", "two\nlines", "line break");
    assertRefused(Reading.format(CSV), "v STRING", null, "empty string");
  }

  private static void assertRefused(FileFormat format, String column, Object value, String cause) {
    assertThatThrownBy(
            () ->
                RandomRows.write(
                    format, Reading.columns(column), List.of(Collections.singletonList(value))))
        .isInstanceOf(SluiceException.class)
        .hasMessageContainingAll("column v", cause);
  }

  private static void checkRoundTrip(FileFormat format, String columns) throws IOException {
    RandomRows rows = new RandomRows(columns, 6000, 3);
    byte[] file = rows.write(format);
    Reading reading = new Reading(format, columns).inSplitsOf(100_000);
    assertThat(reading.rows(file)).containsExactlyElementsOf(rows.expected());
    assertThat(reading.context.warnings).isEmpty();
    reading.checkRandomSelections(file, rows.expected(), 4);
  }
}
