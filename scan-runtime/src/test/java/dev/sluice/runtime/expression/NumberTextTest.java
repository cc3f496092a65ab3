package dev.sluice.runtime.expression;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class NumberTextTest {
  @Test
  void numbersAroundEveryPowerReadAsBigDecimalWritesThem() {
    LongStream.concat(
            LongStream.iterate(1, power -> power * 10).limit(19),
            LongStream.iterate(1, power -> power * 2).limit(64))
        .flatMap(power -> LongStream.of(power - 1, power, power + 1, -power, 1 - power))
        .forEach(NumberTextTest::checkEveryScale);
  }

  private static void checkEveryScale(long unscaled) {
    byte[] text = new byte[1 + NumberText.MAX_BYTES];
    for (int scale = 0; scale <= 38; scale++) {
      int end = NumberText.write(unscaled, scale, text, 1);
      assertThat(new String(text, 1, end - 1, US_ASCII))
          .isEqualTo(BigDecimal.valueOf(unscaled, scale).toPlainString());
    }
  }
}
