package dev.sluice.runtime.aggregate;

import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.Arrays;

/** Counts values. */
final class Count implements Accumulator {
  private final Allocator allocator;
  private long[] counts = {};

  Count(Allocator allocator) {
    this.allocator = allocator;
  }

  @Override
  public void reserve(int groupCount) {
    counts = allocator.grow(counts, groupCount);
  }

  @Override
  public void add(int[] groups, Vector values) {
    long[] state = counts;
    int count = values.size();
    for (int i = 0; i < count; i++) {
      state[groups[i]]++;
    }
  }

  @Override
  public void addToFirst(Vector values) {
    counts[0] += values.size();
  }

  @Override
  public void merge(Accumulator other, int[] groups, Runnable checkCancelled) {
    long[] others = ((Count) other).counts;
    for (int i = 0; i < groups.length; i++) {
      counts[groups[i]] += others[i];
    }
  }

  @Override
  public Vector results(int from, int count) {
    return new LongVector(Type.BIGINT, count, Arrays.copyOfRange(counts, from, from + count), null);
  }
}
