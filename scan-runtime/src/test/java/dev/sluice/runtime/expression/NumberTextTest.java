package dev.sluice.runtime.expression;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberTextTest {
  @ParameterizedTest
  @ValueSource(longs = {0, 7, -7, 100, -12_345, Long.MAX_VALUE, Long.MIN_VALUE})
  void everyScaleReadsAsBigDecimalWritesIt(long unscaled) {
    NumberText text = new NumberText();
    for (int scale = 0; scale <= 38; scale++) {
      int start = text.write(unscaled, scale);
      assertThat(new String(text.bytes(), start, text.bytes().length - start, US_ASCII))
          .isEqualTo(BigDecimal.valueOf(unscaled, scale).toPlainString());
    }
  }
}
