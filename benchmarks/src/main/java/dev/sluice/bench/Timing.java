package dev.sluice.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/** The median and the 95th percentile of some times, in milliseconds. */
public record Timing(double median, double p95) {
  public static Timing of(long[] nanos) {
    long[] sorted = Arrays.stream(nanos).sorted().toArray();
    int count = sorted.length;
    return new Timing(
        (sorted[(count - 1) / 2] + sorted[count / 2]) / 2e6,
        sorted[(int) Math.ceil(0.95 * count) - 1] / 1e6);
  }

  /** A number to three digits. */
  public static String rounded(double number) {
    return new BigDecimal(number, new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  @Override
  public String toString() {
    return rounded(median) + " ms (" + rounded(p95) + ")";
  }
}
