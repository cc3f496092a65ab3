package dev.sluice.runtime.expression;

import dev.sluice.runtime.filter.NullFlags;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.List;

/** Arithmetic on doubles and floats, as IEEE 754 has it, except that dividing by zero fails. */
final class FloatingArithmetic implements Kernel {
  private final Operation operation;
  private final Type type;
  private final Flattener leftValues = new Flattener();
  private final Flattener rightValues = new Flattener();
  private double[] results = {};

  FloatingArithmetic(Operation operation, Type type) {
    this.operation = operation;
    this.type = type;
  }

  @Override
  public Vector apply(List<Vector> operands, int count) {
    DoubleVector left = (DoubleVector) leftValues.flatten(operands.get(0));
    DoubleVector right = (DoubleVector) rightValues.flatten(operands.get(1));
    boolean[] nulls = NullFlags.either(left.nulls(), right.nulls(), count);
    results = results.length < count ? new double[count] : results;
    if (operation == Operation.DIVIDE || operation == Operation.MODULO) {
      for (int i = 0; i < count; i++) {
        if (right.values()[i] == 0 && (nulls == null || !nulls[i])) {
          throw ExactArithmetic.divisionByZero();
        }
      }
    }
    compute(left.values(), right.values(), results, count);
    if (type.kind() == Type.Kind.FLOAT) {
      for (int i = 0; i < count; i++) {
        results[i] = (float) results[i];
      }
    }
    return new DoubleVector(type, count, results, nulls);
  }

  private void compute(double[] left, double[] right, double[] into, int count) {
    switch (operation) {
      case ADD -> {
        for (int i = 0; i < count; i++) {
          into[i] = left[i] + right[i];
        }
      }
      case SUBTRACT -> {
        for (int i = 0; i < count; i++) {
          into[i] = left[i] - right[i];
        }
      }
      case MULTIPLY -> {
        for (int i = 0; i < count; i++) {
          into[i] = left[i] * right[i];
        }
      }
      case DIVIDE -> {
        for (int i = 0; i < count; i++) {
          into[i] = left[i] / right[i];
        }
      }
      default -> {
        for (int i = 0; i < count; i++) {
          into[i] = left[i] % right[i];
        }
      }
    }
  }
}
