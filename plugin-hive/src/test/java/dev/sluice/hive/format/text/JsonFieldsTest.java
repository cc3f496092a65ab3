package dev.sluice.hive.format.text;

import static dev.sluice.hive.format.FileFormat.Kind.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.Reading;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFieldsTest {
  private static final FileFormat FORMAT = Reading.format(JSON);

  @Test
  void keysMatchInAnyCaseAndOrder() throws IOException {
    String text =
        """
        {"id":1,"name":"caf\\u00e9 \\"x\\"","tags":["a",null],"ok":true}
          { "ok" : false , "tags":[], "id" : 2 , "unknown":{"deep":[1,{"id":9}]} }\t

        {"ID":"3","Name":12.50,"tags":null,"ok":null,"id":4}
        {"_col1":{"a":[1.10]},"id":""}
        """;
    assertThat(read(FORMAT, "id INT, name STRING, tags ARRAY<STRING>, ok BOOLEAN", text))
        .containsExactly(
            "[1, café \"x\", [a, null], true]",
            "[2, null, [], false]",
            "[4, 12.50, null, null]",
            "[null, {\"a\":[1.10]}, null, null]");
  }

  @Test
  void aLineReadsTheSameWithAndWithoutTheParser() throws IOException {
    Random random = new Random(1);
    List<String> values =
        List.of(
            "1", "-0.5e+3", "01", "1.", "1e", "-", "true", "nul", "null", "\"\"", "\"x\"", "\"x",
            "\"\\n\"", "[]", " 2", "2 ", "3,", "4}");
    FileFormat lenient = Reading.format(JSON, "ignore.malformed.json", "true");
    for (int round = 0; round < 500; round++) {
      String lines =
          Stream.generate(
                  () ->
                      "{\"a\":%s,%s:%s}"
                          .formatted(
                              values.get(random.nextInt(values.size())),
                              List.of("\"b\"", " \"A\" ", "b").get(random.nextInt(3)),
                              values.get(random.nextInt(values.size()))))
              .limit(2)
              .collect(Collectors.joining("\n"));
      // A nested value sends the rest of its batch to the parser.
      assertThat(read(lenient, "a STRING, b STRING", lines))
          .as(lines)
          .isEqualTo(read(lenient, "a STRING, b STRING", "{\"c\":[]}\n" + lines).subList(1, 3));
    }
  }

  @Test
  void aTimeWithAnOffsetIsReadInUtc() throws IOException {
    assertThat(
            read(
                FORMAT,
                "v TIMESTAMP",
                "{\"v\":\"2024-01-31T08:00:00.5Z\"}\n{\"v\":\"2024-01-31T08:00:00+02:00\"}"))
        .containsExactly("[2024-01-31T08:00:00.500]", "[2024-01-31T06:00]");
  }

  @Test
  void objectsBecomeMapsAndStructs() throws IOException {
    assertThat(
            read(
                Reading.format(JSON, "mapping.s", "the struct"),
                "m MAP<INT,DATE>, s STRUCT<a:INT, b:STRUCT<c:DECIMAL(4,1)>>",
                "{\"m\":{\"1\":\"2024-01-31\"},\"the struct\":{\"x\":[],\"B\":{\"c\":1.25}}}"))
        .containsExactly("[[[1, 2024-01-31]], [null, [1.3]]]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"id\":",
        "{\n\"id\":2}",
        "[{\"id\":2}]",
        "{\"id\":2},",
        "{\"id\":2}{\"id\":3}",
        "id,name"
      })
  void aLineThatIsNotOneObjectIsNamedOrIgnored(String line) throws IOException {
    String text = "{\"id\":1}\n\n" + line + "\n{\"id\":4}";
    assertThatThrownBy(() -> read(FORMAT, "id INT", text))
        .hasMessageContainingAll("part-0", "line 3 ", "one JSON object");
    assertThat(read(Reading.format(JSON, "ignore.malformed.json", "true"), "id INT", text))
        .startsWith("[1]", "[null]")
        .endsWith("[null]", "[4]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "INT|\"abc\"",
        "INT|[1]",
        "TINYINT|300",
        "ARRAY<INT>|1",
        "STRUCT<a:INT>|{\"a\":true}"
      })
  void aValueOfAnotherTypeIsAnError(String type, String value) {
    assertThatThrownBy(() -> read(FORMAT, "v " + type, "{\"v\":" + value + "}"))
        .hasMessageContainingAll("part-0", "line 1", "column v", value);
  }

  private static List<String> read(FileFormat format, String columns, String text)
      throws IOException {
    return new Reading(format, columns).lines(text.getBytes(UTF_8));
  }
}
