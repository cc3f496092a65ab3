package dev.sluice.runtime.aggregate;

import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;

/**
 * Variances of doubles, from each group's count, mean and sum of squared deviations. Unlike a sum
 * of squares, these lose no precision when the mean is large.
 */
final class Variance implements Accumulator {
  private static final int WIDTH = 3;

  /** 1 for a sample's variance, and 0 for a population's. */
  private final int correction;

  private final Allocator allocator;
  private double[] state = {};

  Variance(boolean ofSample, Allocator allocator) {
    this.correction = ofSample ? 1 : 0;
    this.allocator = allocator;
  }

  @Override
  public void reserve(int groupCount) {
    state = allocator.grow(state, (long) WIDTH * groupCount);
  }

  @Override
  public void add(int[] groups, Vector values) {
    double[] numbers = ((DoubleVector) values.flatten()).values();
    for (int i = 0; i < values.size(); i++) {
      combine(WIDTH * groups[i], 1, numbers[i], 0);
    }
  }

  @Override
  public void addToFirst(Vector values) {
    double[] numbers = ((DoubleVector) values.flatten()).values();
    int count = values.size();
    double offsets = 0;
    for (int i = 0; i < count; i++) {
      offsets += numbers[i] - numbers[0];
    }
    double mean = numbers[0] + offsets / count;
    double squares = 0;
    for (int i = 0; i < count; i++) {
      squares += (numbers[i] - mean) * (numbers[i] - mean);
    }
    combine(0, count, mean, squares);
  }

  @Override
  public void merge(Accumulator other, int[] groups, Runnable checkCancelled) {
    double[] others = ((Variance) other).state;
    for (int i = 0; i < groups.length; i++) {
      if (others[WIDTH * i] > 0) {
        combine(WIDTH * groups[i], others[WIDTH * i], others[WIDTH * i + 1], others[WIDTH * i + 2]);
      }
    }
  }

  @Override
  public Vector results(int from, int count) {
    VectorBuilder results = VectorBuilder.of(Type.DOUBLE, count);
    for (int group = from; group < from + count; group++) {
      double divisor = state[WIDTH * group] - correction;
      results.append(divisor > 0 ? state[WIDTH * group + 2] / divisor : null);
    }
    return results.build();
  }

  /** Chan's formula for the union of two sets of values. */
  private void combine(int at, double count, double mean, double squares) {
    double before = state[at];
    double gap = mean - state[at + 1];
    double shift = gap * (count / (before + count));
    state[at] = before + count;
    state[at + 1] += shift;
    state[at + 2] += squares + before * gap * shift;
  }
}
