package dev.sluice.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.cli.Invocation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatTest {
  @TempDir static Path catalogs;

  private static String print(String format, String sql) {
    Invocation result = Invocation.sql(catalogs, sql.getBytes(UTF_8), "--format=" + format);
    assertThat(result.err()).isEmpty();
    return result.out();
  }

  @Test
  void jsonWritesEveryTypeAsPromised() {
    assertThat(
            print(
                "json",
                """
                SELECT true AS b, -7 AS i, CAST('12345678901234567890.10' AS DECIMAL(38,2)) AS d,
                  CAST('NaN' AS DOUBLE) AS n, CAST('-inf' AS FLOAT) AS m, CAST(0.1 AS FLOAT) AS f,
                  DATE '2024-01-31' AS day, TIMESTAMP '2024-01-31 08:00:00.120' AS t, X'0aFF' AS x,
                  NULL AS z, ARRAY[1, NULL] AS a, MAP['k', 1.50] AS p,
                  CAST(ROW(1, 'x') AS STRUCT<u INT, v STRING>) AS s"""))
        .isEqualTo(
            """
            {"b":true,"i":-7,"d":12345678901234567890.10,"n":"NaN","m":"-Infinity","f":0.1,\
            "day":"2024-01-31","t":"2024-01-31 08:00:00.12","x":"0aff","z":null,"a":[1,null],\
            "p":{"k":1.50},"s":{"u":1,"v":"x"}}
            """);
  }

  @Test
  void jsonKeepsEveryCharacterAndEveryColumn() throws IOException {
    String text = "\"\\\n\t\1é中😀";
    JsonNode row =
        new ObjectMapper()
            .readTree(
                print(
                    "json",
                    "SELECT '" + text + "' AS `a\"`, 1 AS a, 2 AS a, 3 AS a_1, 'x\\' AS b"));
    assertThat(row.get("a\"").asText()).isEqualTo(text);
    assertThat(row.toString()).endsWith("\"a\":1,\"a_2\":2,\"a_1\":3,\"b\":\"x\\\\\"}");
  }

  @Test
  void csvQuotesOnlyWhatNeedsIt() {
    assertThat(print("csv", "SELECT 'a b', 'a,b', 'a\"b', 'a\nb', '', NULL, 'é', ARRAY['x'], X''"))
        .isEqualTo("a b,\"a,b\",\"a\"\"b\",\"a\nb\",\"\",,é,\"[\"\"x\"\"]\",\"\"\n");
  }

  @Test
  void numbersAndDatesReadAsTheJdkWritesThem() throws IOException {
    Random random = new Random(4);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TextBuffer text = new TextBuffer(out);
    StringBuilder expected = new StringBuilder();
    for (int i = 0; i < 20_000; i++) {
      long unscaled = i < 39 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
      text.putNumber(unscaled, i % 39);
      long day = random.nextInt(-1_000_000, 4_000_000);
      text.putDate(day);
      text.endLine();
      expected
          .append(BigDecimal.valueOf(unscaled, i % 39).toPlainString())
          .append(LocalDate.ofEpochDay(day))
          .append('\n');
    }
    text.flush();
    assertThat(out.toString(UTF_8)).isEqualTo(expected.toString());
  }

  @Test
  void tableAlignsWideCharactersAndShowsControlOnes() {
    assertThat(
            print(
                "table",
                "SELECT * FROM (VALUES ('中文', 1.5), ('e\u0301\u001b\n', NULL)) t(name, n)"))
        .isEqualTo(
            """
             name    |    n
            ---------+------
             中文    |  1.5
             e\u0301\\x1b\\n | NULL
            (2 rows)
            """);
  }

  @Test
  void longTableRepeatsItsHeaderOnlyWhenItWidens() {
    List<String> lines =
        print("table", "SELECT number AS n FROM numbers(\"number\"=\"30000\") ORDER BY 1")
            .lines()
            .toList();
    assertThat(lines).hasSize(30_005).endsWith(" 29999", "(30000 rows)");
    assertThat(lines.subList(10_001, 10_005))
        .containsExactly(" 9999", "     n", "-------", " 10000");
  }
}
