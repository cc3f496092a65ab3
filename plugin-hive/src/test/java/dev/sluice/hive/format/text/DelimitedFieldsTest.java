package dev.sluice.hive.format.text;

import static dev.sluice.hive.format.FileFormat.Kind.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.Reading;
import dev.sluice.hive.format.read.FormatCounters;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DelimitedFieldsTest {
  private static final FileFormat COMMAS = Reading.format(TEXT, "field.delim", ",");

  @Test
  void byDefaultFieldsEndAtByteOneAndOnlyBackslashNIsNull() throws IOException {
    assertThat(
            read(Reading.format(TEXT), "a STRING, b STRING", "a,b\t\1\\N\n\1NULL\n \"x\" \1\\N "))
        .containsExactly("[a,b\t, null]", "[, NULL]", "[ \"x\" , \\N ]");
  }

  @Test
  void propertiesNameTheDelimiters() throws IOException {
    assertThat(read(Reading.format(TEXT, "field.delim", "9"), "a INT, b INT", "1\t2"))
        .containsExactly("[1, 2]");
    assertThat(
            read(
                Reading.format(TEXT, "serialization.format", "|", "serialization.null.format", ""),
                "a STRING, b INT",
                "|2"))
        .containsExactly("[null, 2]");
    assertThat(read(Reading.format(TEXT, "colelction.delim", ";"), "a ARRAY<INT>", "1;2"))
        .containsExactly("[[1, 2]]");
    assertThat(
            read(
                Reading.format(
                    TEXT, "field.delim", ",", "serialization.last.column.takes.rest", "true"),
                "a INT, b STRING",
                "1,b,c"))
        .containsExactly("[1, b,c]");
  }

  @Test
  void shortRowsEndInNullsAndLongOnesAreCut() throws IOException {
    assertThat(read(COMMAS, "id INT, a STRING, b STRING", "1,a\n2,a,b,c\n\n3,,"))
        .containsExactly("[1, a, null]", "[2, a, b]", "[null, null, null]", "[3, , ]");
  }

  @Test
  void theEscapeProtectsDelimitersAndNullIsSeenBeforeIt() throws IOException {
    assertThat(
            read(
                Reading.format(TEXT, "field.delim", ",", "escape.delim", "\\"),
                "a STRING, b STRING",
                "a\\,b,c\nx\\\\,y\\nz\n\\N,\\\\N"))
        .containsExactly("[a,b, c]", "[x\\, y\nz]", "[null, \\N]");
  }

  @Test
  void collectionsSplitAtTheirOwnDelimiters() throws IOException {
    FileFormat format =
        Reading.format(TEXT, "field.delim", ",", "collection.delim", "|", "mapkey.delim", ":");
    assertThat(
            read(
                format,
                "a ARRAY<STRING>, m MAP<STRING,INT>, s STRUCT<n:INT, l:ARRAY<INT>>",
                "a|\\N|,x:1|y|x:3|\\N:4,3|4:5\n,,4\n\\N,\\N,\\N"))
        .containsExactly(
            "[[a, null, ], [[x, 1], [y, null]], [3, [4, 5]]]",
            "[[], [], [4, null]]",
            "[null, null, null]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      INT          | 1.9        | 1
      INT          | -1.9       | -1
      INT          | +7         | 7
      INT          | 1e3        | null
      INT          | ' 1'       | null
      INT          | 1.9x       | null
      INT          | -          | null
      INT          | 2147483648 | null
      TINYINT      | -128       | -128
      TINYINT      | 128        | null
      BIGINT       | -9223372036854775808 | -9223372036854775808
      BIGINT       | 9223372036854775808  | null
      DOUBLE       | .5         | 0.5
      DOUBLE       | -0.0       | -0.0
      DOUBLE       | 1e3        | 1000.0
      DOUBLE       | NaN        | NaN
      DOUBLE       | 1.5x       | null
      DECIMAL(4,2) | -1.005     | -1.01
      DECIMAL(4,2) | 7          | 7.00
      DECIMAL(4,2) | 100        | null
      BOOLEAN      | TRUE       | true
      BOOLEAN      | 1          | null
      DATE         | 2024-2-29  | 2024-02-29
      DATE         | 2023-02-29 | null
      DATE         | 2024-01-31 10:00:00 | 2024-01-31
      TIMESTAMP    | 2024-01-31 08:00:01.123456789 | 2024-01-31T08:00:01.123456
      TIMESTAMP    | 2024-01-31 | 2024-01-31T00:00
      TIMESTAMP    | 2024-01-31 24:00:00 | null
      TIMESTAMP    | 999999-01-01 00:00:00 | null
      DATE         | 1582-10-10 | 1582-10-10
      VARCHAR(2)   | éèa        | éè
      CHAR(4)      | 'a   b'    | a
      BINARY       | aGk=       | 6869
      BINARY       | h!         | 6821
      """)
  void scalarsParseAsInHive(String type, String text, String expected) throws IOException {
    assertThat(read(COMMAS, "v " + type, text)).containsExactly("[" + expected + "]");
  }

  @Test
  void shortDoublesRoundAsTheJdkDoes() throws IOException {
    Random random = new Random(1);
    List<String> texts =
        Stream.generate(
                () ->
                    BigDecimal.valueOf(
                            random.nextLong() >> (14 + random.nextInt(48)), random.nextInt(14))
                        .toPlainString())
            .limit(20_000)
            .toList();
    assertThat(read(COMMAS, "v DOUBLE", String.join("\n", texts)))
        .isEqualTo(texts.stream().map(text -> "[" + Double.parseDouble(text) + "]").toList());
  }

  @Test
  void timestampsFollowTheDeclaredFormats() throws IOException {
    assertThat(
            read(
                Reading.format(TEXT, "timestamp.formats", "dd/MM/yyyy HH:mm,millis"),
                "v TIMESTAMP",
                "02/01/2024 10:30\n1500\n2024-01-31 08:00:00"))
        .containsExactly("[2024-01-02T10:30]", "[1970-01-01T00:00:01.500]", "[2024-01-31T08:00]");
  }

  @Test
  void aPartitionsOwnTypesAreParsedAndThenConverted() throws IOException {
    assertThat(
            new Reading(COMMAS, "a INT, b INT")
                .select(Reading.columns("b STRING, c INT, a DOUBLE"))
                .lines("1.9,007".getBytes(UTF_8)))
        .containsExactly("[7, null, 1.0]");
  }

  @Test
  void unparsableValuesAreCountedAndTheFirstIsShown() throws IOException {
    Reading reading = new Reading(COMMAS, "id INT, n INT").inSplitsOf(9);
    reading.rows("1,2\n2,abc\n3,\n4,\\N\nx,y\n".getBytes(UTF_8));
    assertThat(reading.context.counter(FormatCounters.VALUES_UNPARSABLE)).isEqualTo(3);
    assertThat(reading.context.warnings)
        .singleElement()
        .asString()
        .contains(
            "3 in all",
            "/warehouse/t/part-0, line 2, column n INT: 'abc'",
            "skip.header.line.count");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a;b             | fewer fields
      a,b,c           | more fields
      'a,b\\n\\nc,d'  | blank
      ,               | only delimiters
      "a",b           | OpenCSVSerde
      First Name,City | skip.header.line.count
      café,b          | serialization.encoding
      """)
  void aTableOfStringsStillWarnsOfAMismatch(String text, String advice) throws IOException {
    Reading reading = new Reading(COMMAS, "first_name STRING, city STRING");
    reading.rows(text.replace("\\n", "\n").getBytes(StandardCharsets.ISO_8859_1));
    assertThat(reading.context.warnings)
        .singleElement()
        .asString()
        .contains(advice, "part-0, line ");
  }

  @Test
  void aDelimiterAbove127IsNoSignOfAnotherEncoding() throws IOException {
    Reading reading = new Reading(Reading.format(TEXT, "field.delim", "-2"), "a STRING, b STRING");
    assertThat(reading.lines(HexFormat.of().parseHex("61" + "fe" + "c3a9")))
        .containsExactly("[a, é]");
    assertThat(reading.context.warnings).isEmpty();

    reading.lines(HexFormat.of().parseHex("e9" + "fe" + "61"));
    assertThat(reading.context.warnings).singleElement().asString().contains("not valid UTF-8");
  }

  private static List<String> read(FileFormat format, String columns, String text)
      throws IOException {
    return new Reading(format, columns).lines(text.getBytes(UTF_8));
  }
}
