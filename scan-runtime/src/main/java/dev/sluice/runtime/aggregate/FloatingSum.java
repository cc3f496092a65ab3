package dev.sluice.runtime.aggregate;

import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;

/** Sums and averages of doubles and floats. The last digits depend on the order of the rows. */
final class FloatingSum implements Accumulator {
  private final Aggregate aggregate;
  private final Allocator allocator;

  /** Each group's sum and count, side by side. */
  private double[] state = {};

  FloatingSum(Aggregate aggregate, Allocator allocator) {
    this.aggregate = aggregate;
    this.allocator = allocator;
  }

  @Override
  public void reserve(int groupCount) {
    state = allocator.grow(state, 2L * groupCount);
  }

  @Override
  public void add(int[] groups, Vector values) {
    double[] numbers = ((DoubleVector) values.flatten()).values();
    int count = values.size();
    for (int i = 0; i < count; i++) {
      state[2 * groups[i]] += numbers[i];
      state[2 * groups[i] + 1]++;
    }
  }

  @Override
  public void addToFirst(Vector values) {
    double[] numbers = ((DoubleVector) values.flatten()).values();
    int count = values.size();
    double even = 0;
    double odd = count % 2 == 0 ? 0 : numbers[count - 1];
    for (int i = 0; i + 1 < count; i += 2) {
      even += numbers[i];
      odd += numbers[i + 1];
    }
    state[0] += even + odd;
    state[1] += count;
  }

  @Override
  public void merge(Accumulator other, int[] groups, Runnable checkCancelled) {
    double[] others = ((FloatingSum) other).state;
    for (int i = 0; i < groups.length; i++) {
      state[2 * groups[i]] += others[2 * i];
      state[2 * groups[i] + 1] += others[2 * i + 1];
    }
  }

  @Override
  public Vector results(int from, int count) {
    VectorBuilder results = VectorBuilder.of(aggregate.type(), count);
    for (int group = from; group < from + count; group++) {
      double values = state[2 * group + 1];
      double result =
          state[2 * group] / (aggregate.function() == AggregateFunction.AVG ? values : 1);
      if (values == 0 && aggregate.function() != AggregateFunction.SUM_OR_ZERO) {
        results.appendNull();
      } else {
        results.appendDouble(aggregate.type().kind() == Type.Kind.FLOAT ? (float) result : result);
      }
    }
    return results.build();
  }
}
