package dev.sluice.runtime.aggregate;

import dev.sluice.runtime.expression.Flattener;
import dev.sluice.runtime.filter.SortableBits;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.util.Arrays;

/** The least or greatest of longs or doubles, kept as the greatest of longs that order suitably. */
final class NumericExtreme implements Accumulator {
  private final Type type;

  /** All ones to reverse the order for a minimum, and else 0. */
  private final long flip;

  private final Allocator allocator;
  private final Flattener flattener = new Flattener();
  private long[] best = {};
  private byte[] seen = {};
  private long[] sortable = {};

  NumericExtreme(Type type, boolean greatest, Allocator allocator) {
    this.type = type;
    this.flip = greatest ? 0 : -1;
    this.allocator = allocator;
  }

  @Override
  public void reserve(int groupCount) {
    int before = best.length;
    best = allocator.grow(best, groupCount);
    Arrays.fill(best, before, best.length, Long.MIN_VALUE);
    seen = allocator.grow(seen, groupCount);
  }

  @Override
  public void add(int[] groups, Vector values) {
    long[] numbers = sortable(values);
    int count = values.size();
    for (int i = 0; i < count; i++) {
      offer(groups[i], numbers[i] ^ flip);
    }
  }

  @Override
  public void addToFirst(Vector values) {
    long[] numbers = sortable(values);
    int count = values.size();
    long greatest = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      greatest = Math.max(greatest, numbers[i] ^ flip);
    }
    offer(0, greatest);
  }

  @Override
  public void merge(Accumulator other, int[] groups, Runnable checkCancelled) {
    NumericExtreme others = (NumericExtreme) other;
    for (int i = 0; i < groups.length; i++) {
      if (others.seen[i] != 0) {
        offer(groups[i], others.best[i]);
      }
    }
  }

  @Override
  public Vector results(int from, int count) {
    VectorBuilder results = VectorBuilder.of(type, count);
    for (int group = from; group < from + count; group++) {
      if (seen[group] == 0) {
        results.appendNull();
      } else if (type.isFloating()) {
        results.appendDouble(SortableBits.toDouble(best[group] ^ flip));
      } else {
        results.appendLong(best[group] ^ flip);
      }
    }
    return results.build();
  }

  private void offer(int group, long value) {
    if (value >= best[group]) {
      best[group] = value;
      seen[group] = 1;
    }
  }

  private long[] sortable(Vector values) {
    Vector flat = flattener.flatten(values);
    if (flat instanceof LongVector longs) {
      return longs.values();
    }
    double[] doubles = ((DoubleVector) flat).values();
    sortable = sortable.length < flat.size() ? new long[flat.size()] : sortable;
    for (int i = 0; i < flat.size(); i++) {
      sortable[i] = SortableBits.of(doubles[i]);
    }
    return sortable;
  }
}
