package dev.sluice.spi.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
  @Test
  void stringsOrderAsTheirUtf8Bytes() {
    int[] codePoints = {'a', 'b', 0xE9, 0xD7FF, 0xE000, 0xFFFD, 0x10000, 0x1F600};
    Random random = new Random(1);
    Supplier<String> text =
        () -> {
          int[] chosen =
              random
                  .ints(random.nextInt(4), 0, codePoints.length)
                  .map(i -> codePoints[i])
                  .toArray();
          return new String(chosen, 0, chosen.length);
        };
    for (int i = 0; i < 5000; i++) {
      String left = text.get();
      String right = text.get();
      assertThat(Integer.signum(Values.compare(left, right)))
          .isEqualTo(
              Integer.signum(Arrays.compareUnsigned(left.getBytes(UTF_8), right.getBytes(UTF_8))));
    }
  }

  @Test
  void nanEqualsItselfAndSortsLastAndZerosAreEqual() {
    assertThat(Values.compare(Double.NaN, Double.NaN)).isZero();
    assertThat(Values.compare(Double.NaN, Double.POSITIVE_INFINITY)).isPositive();
    assertThat(Values.compare(-0.0, 0.0)).isZero();
  }

  @Test
  void aNumberBecomesAnIntegerOnlyIfNothingIsLost() {
    for (Number seven : List.of((byte) 7, 7, 7L, 7.0f, new BigDecimal("7.00"), new AtomicLong(7))) {
      assertThat(Values.toLong(Type.BIGINT, seven)).isEqualTo(7);
    }
    assertThat(Values.toLong(Type.BIGINT, 0x1p62)).isEqualTo(1L << 62);
    for (Number lossy :
        List.of(1.5, Double.NaN, 0x1p63, BigInteger.TWO.pow(64), new BigDecimal("0.1"))) {
      assertThatThrownBy(() -> Values.toLong(Type.BIGINT, lossy))
          .isInstanceOf(ArithmeticException.class);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      TIMESTAMP                      | 1969-12-31 23:59:59.999999 | -1
      TIMESTAMP                      | 2024-01-31 08:00:00.12     | 1706688000120000
      TIMESTAMP WITH LOCAL TIME ZONE | 1970-01-01 00:00:01        | 1000000
      DATE                           | 0001-01-01                 | -719162
      DECIMAL(12,2)                  | -0.50                      | -50
      BOOLEAN                        | true                       | 1
      """)
  void textAndLongAreTheSameValue(String typeName, String text, long held) {
    Type type = Type.parse(typeName);
    assertThat(Values.toLong(type, ValueText.parse(type, text).orElseThrow())).isEqualTo(held);
    assertThat(ValueText.format(type, Values.fromLong(type, held))).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      TINYINT      | 128
      INT          | 1.5
      DOUBLE       | 1d
      FLOAT        | 1e50
      DECIMAL(4,2) | 99.995
      DECIMAL(4,2) | 1e999999999
      DATE         | 2023-02-29
      TIMESTAMP    | 2024-01-31 08:00:00+01:00
      """)
  void textThatIsNoValueOfTheTypeGivesNothing(String typeName, String text) {
    assertThat(ValueText.parse(Type.parse(typeName), text)).isEmpty();
  }
}
