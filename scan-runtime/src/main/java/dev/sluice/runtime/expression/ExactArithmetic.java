package dev.sluice.runtime.expression;

import dev.sluice.runtime.filter.NullFlags;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on integers and decimals. A batch whose operands are small enough that nothing can
 * overflow runs in plain loops over longs. Any other goes row by row: in checked longs where they
 * serve, and else in BigDecimal, which also decides what is an error.
 */
final class ExactArithmetic implements Kernel {
  private final Operation operation;
  private final Type type;

  /** What each operand's digits are multiplied by first, or 0 if that does not fit a long. */
  private final long leftFactor;

  private final long rightFactor;

  /** What a sum, product or remainder is divided by to reach the result's scale, or 0 likewise. */
  private final long divisor;

  private final Flattener leftValues = new Flattener();
  private final Flattener rightValues = new Flattener();
  private long[] results = {};

  ExactArithmetic(Operation operation, Type left, Type right, Type type) {
    this.operation = operation;
    this.type = type;
    if (operation == Operation.DIVIDE) {
      int shift = type.scale() + right.scale() - left.scale();
      leftFactor = Decimals.power(Math.max(0, shift));
      rightFactor = Decimals.power(Math.max(0, -shift));
      divisor = 1;
    } else {
      boolean product = operation == Operation.MULTIPLY;
      int natural = product ? left.scale() + right.scale() : Math.max(left.scale(), right.scale());
      int scale = Math.max(natural, type.scale());
      leftFactor = Decimals.power(scale - (product ? natural : left.scale()));
      rightFactor = product ? 1 : Decimals.power(scale - right.scale());
      divisor = Decimals.power(scale - type.scale());
    }
  }

  @Override
  public Vector apply(List<Vector> operands, int count) {
    Vector left = leftValues.flatten(operands.get(0));
    Vector right = rightValues.flatten(operands.get(1));
    if (left instanceof LongVector a
        && right instanceof LongVector b
        && leftFactor != 0
        && rightFactor != 0
        && divisor != 0) {
      boolean[] nulls = NullFlags.either(a.nulls(), b.nulls(), count);
      results = results.length < count ? new long[count] : results;
      boolean done =
          applyToSmall(a.values(), b.values(), operands.get(1) instanceof ConstantVector, count)
              || applyChecked(a.values(), b.values(), nulls, count);
      if (done && (Decimals.fit(results, count, type) || fitWhereNotNull(nulls, count))) {
        return new LongVector(type, count, results, nulls);
      }
    }
    VectorBuilder exact = VectorBuilder.of(type, count);
    for (int row = 0; row < count; row++) {
      BigDecimal a = Decimals.get(left, row);
      BigDecimal b = Decimals.get(right, row);
      exact.append(a == null || b == null ? null : applyExactly(a, b));
    }
    return exact.build();
  }

  private boolean applyToSmall(long[] left, long[] right, boolean rightIsConstant, int count) {
    int leftBits = Decimals.bits(left, count) + bitsOf(leftFactor);
    int rightBits =
        Decimals.bits(right, rightIsConstant ? Math.min(count, 1) : count) + bitsOf(rightFactor);
    if (divisor != 1
        || (operation == Operation.MULTIPLY ? leftBits + rightBits : Math.max(leftBits, rightBits))
            > 61) {
      return false;
    }
    switch (operation) {
      case ADD -> add(left, leftFactor, right, rightFactor, results, count);
      case SUBTRACT -> add(left, leftFactor, right, -rightFactor, results, count);
      case MULTIPLY -> multiply(left, leftFactor, right, results, count);
      default -> {
        boolean byConstant = rightIsConstant && count > 0 && right[0] > 0 && type.isInteger();
        if (!byConstant || leftFactor != 1 || rightFactor != 1 || leftBits > 50) {
          return false;
        }
        divideByConstant(left, right[0], operation == Operation.MODULO, results, count);
      }
    }
    return true;
  }

  private static void add(
      long[] left, long leftFactor, long[] right, long rightFactor, long[] into, int count) {
    for (int i = 0; i < count; i++) {
      into[i] = left[i] * leftFactor + right[i] * rightFactor;
    }
  }

  private static void multiply(long[] left, long factor, long[] right, long[] into, int count) {
    for (int i = 0; i < count; i++) {
      into[i] = left[i] * right[i] * factor;
    }
  }

  /** Multiplies by the reciprocal, several times faster than dividing, then mends the last unit. */
  private static void divideByConstant(
      long[] values, long by, boolean remainder, long[] into, int count) {
    long reciprocal = Long.MAX_VALUE / by;
    for (int i = 0; i < count; i++) {
      long sign = values[i] >> 63;
      long magnitude = (values[i] ^ sign) - sign;
      long quotient = Math.multiplyHigh(magnitude << 1, reciprocal);
      quotient += (by - 1 - (magnitude - quotient * by)) >>> 63;
      long result = remainder ? magnitude - quotient * by : quotient;
      into[i] = (result ^ sign) - sign;
    }
  }

  private boolean applyChecked(long[] left, long[] right, boolean @Nullable [] nulls, int count) {
    try {
      for (int i = 0; i < count; i++) {
        results[i] =
            nulls != null && nulls[i]
                ? 0
                : applyChecked(
                    Math.multiplyExact(left[i], leftFactor),
                    Math.multiplyExact(right[i], rightFactor));
      }
      return true;
    } catch (ArithmeticException e) {
      return false;
    }
  }

  private long applyChecked(long left, long right) {
    long result =
        switch (operation) {
          case ADD -> Math.addExact(left, right);
          case SUBTRACT -> Math.subtractExact(left, right);
          case MULTIPLY -> Math.multiplyExact(left, right);
          case MODULO -> left % right;
          default -> {
            // Negating refuses the least long, whose quotient or magnitude may not fit.
            long dividend = Math.negateExact(left);
            long by = Math.negateExact(right);
            yield type.isInteger() ? dividend / by : Decimals.divideRounded(dividend, by);
          }
        };
    return divisor == 1 ? result : Decimals.divideRounded(result, divisor);
  }

  private boolean fitWhereNotNull(boolean @Nullable [] nulls, int count) {
    for (int i = 0; nulls != null && i < count; i++) {
      results[i] = nulls[i] ? 0 : results[i];
    }
    return Decimals.fit(results, count, type);
  }

  private Object applyExactly(BigDecimal left, BigDecimal right) {
    if (right.signum() == 0 && (operation == Operation.DIVIDE || operation == Operation.MODULO)) {
      throw divisionByZero();
    }
    BigDecimal result =
        switch (operation) {
          case ADD -> left.add(right);
          case SUBTRACT -> left.subtract(right);
          case MULTIPLY -> left.multiply(right);
          case MODULO -> left.remainder(right);
          default ->
              left.divide(
                  right, type.scale(), type.isInteger() ? RoundingMode.DOWN : RoundingMode.HALF_UP);
        };
    Object value = Decimals.rounded(result, type);
    if (value == null) {
      throw SluiceException.userError(
          "Arithmetic overflow: "
              + result.toPlainString()
              + " is out of range for "
              + type
              + ". Cast an operand to a wider type, such as DECIMAL(38,0) or DOUBLE.");
    }
    return value;
  }

  static SluiceException divisionByZero() {
    return SluiceException.userError(
        "Division by zero. To get NULL instead, divide by NULLIF(divisor, 0).");
  }

  private static int bitsOf(long factor) {
    return Long.SIZE - Long.numberOfLeadingZeros(factor - 1);
  }
}
