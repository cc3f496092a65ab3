package dev.sluice.hive.format.text;

import static dev.sluice.hive.format.FileFormat.Kind.CSV;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.opencsv.CSVParser;
import dev.sluice.hive.format.Reading;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CsvFieldsTest {
  @Test
  void quotesProtectSeparatorsAndAreDoubledOrEscaped() throws IOException {
    byte[] file =
        "1;\"semi;colon\";é\n\"2\";\"say \"\"hé\"\"\";\"\"\n3;\"say \\\"ho\\\"\"\n\n;;"
            .getBytes(UTF_8);
    assertThat(
            new Reading(Reading.format(CSV, "separatorChar", ";"), "id INT, a STRING, b STRING")
                .lines(file))
        .containsExactly(
            "[1, semi;colon, é]",
            "[2, say \"hé\", ]",
            "[3, say \"ho\", null]",
            "[null, null, null]",
            "[null, , ]");
  }

  @Test
  void theCharactersNeedNotBeAscii() throws IOException {
    assertThat(
            new Reading(
                    Reading.format(CSV, "separatorChar", "¦", "quoteChar", "'"),
                    "a STRING, b STRING")
                .lines("'é¦'¦\"b".getBytes(UTF_8)))
        .containsExactly("[é¦, \"b]");
  }

  @Test
  void anyLineHasTheFieldsThatOpenCsvFinds() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      String line =
          random
              .ints(1 + random.nextInt(9), 0, 8)
              .mapToObj(List.of("\"", "\"", ",", ",", "\\", " ", "a", "bcdefghé")::get)
              .collect(Collectors.joining());
      Reading reading = new Reading(Reading.format(CSV), "a STRING, b STRING, c STRING");
      String[] expected;
      try {
        expected = Arrays.copyOf(new CSVParser().parseLine(line), 3);
      } catch (IOException e) {
        assertThatThrownBy(() -> reading.rows(line.getBytes(UTF_8)), line)
            .hasMessageContaining("quoted field");
        continue;
      }
      assertThat(reading.rows(line.getBytes(UTF_8)))
          .as(line)
          .containsExactly(Arrays.asList(expected));
    }
  }

  @Test
  void aLineBreakInsideQuotesIsRefusedEvenForACount() {
    assertThatThrownBy(
            () ->
                new Reading(Reading.format(CSV), "a STRING, b STRING")
                    .select(List.of())
                    .rows("1,a\n2,\"two\nlines\"".getBytes(UTF_8)))
        .hasMessageContainingAll("part-0", "line 2", "line breaks");
  }
}
