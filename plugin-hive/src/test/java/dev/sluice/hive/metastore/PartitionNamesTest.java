package dev.sluice.hive.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.TestCatalog;
import dev.sluice.spi.type.Column;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a+b c|a+b c",
        "2024-01-31 08:00:00|2024-01-31 08%3A00%3A00",
        "a/b=c|a%2Fb%3Dc",
        "100%|100%25",
        "é東|é東",
        "{x}|%7Bx}"
      })
  void escapesAsHiveDoesAndNotAsUrlsDo(String value, String escaped) {
    assertThat(PartitionNames.escape(value)).isEqualTo(escaped);
    assertThat(PartitionNames.unescape(escaped)).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%", "5%", "%4", "%zz", "a%-1"})
  void percentSignWithoutTwoHexDigitsIsItself(String text) {
    assertThat(PartitionNames.unescape(text)).isEqualTo(text);
  }

  @Test
  void anyValuesSurviveTheirName() {
    Random random = new Random(1);
    List<Column> keys = TestCatalog.columns("a string, b string");
    for (int round = 0; round < 1000; round++) {
      List<String> values =
          Stream.generate(() -> new String(random.ints(6, 0, 160).toArray(), 0, 6))
              .limit(2)
              .toList();
      assertThat(PartitionNames.values(PartitionNames.of(keys, values))).isEqualTo(values);
    }
  }
}
