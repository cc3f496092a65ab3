package dev.sluice.runtime.aggregate;

import static java.util.Objects.requireNonNull;

import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;

/** Keeps one of each group's values, of any type: the first, the only one, or the best. */
final class Pick implements Accumulator {
  private final AggregateFunction function;
  private final Type type;
  private final Allocator allocator;
  private VectorBuilder kept;
  private long charged;

  /** For each group, its value's row in {@link #kept} plus one, or 0. */
  private int[] rows = {};

  Pick(AggregateFunction function, Type type, Allocator allocator) {
    this.function = function;
    this.type = type;
    this.allocator = allocator;
    kept = VectorBuilder.of(type, 0);
  }

  @Override
  public void reserve(int groupCount) {
    rows = allocator.grow(rows, groupCount);
  }

  @Override
  public void add(int[] groups, Vector values) {
    for (int i = 0; i < values.size(); i++) {
      offer(groups[i], values, i);
    }
    settle();
  }

  @Override
  public void merge(Accumulator other, int[] groups, Runnable checkCancelled) {
    Pick others = (Pick) other;
    Vector values = others.kept.build();
    for (int i = 0; i < groups.length; i++) {
      if (others.rows[i] != 0) {
        offer(groups[i], values, others.rows[i] - 1);
      }
    }
    settle();
  }

  @Override
  public synchronized Vector results(int from, int count) {
    Vector values = kept.build();
    VectorBuilder results = VectorBuilder.of(type, count);
    for (int group = from; group < from + count; group++) {
      if (rows[group] == 0) {
        results.appendNull();
      } else {
        results.append(values, rows[group] - 1);
      }
    }
    return results.build();
  }

  private void offer(int group, Vector values, int row) {
    if (rows[group] == 0 || beats(values, row, rows[group] - 1)) {
      rows[group] = kept.append(values, row).size();
    }
  }

  private boolean beats(Vector values, int row, int held) {
    if (function == AggregateFunction.SINGLE_VALUE) {
      throw SluiceException.userError(
          "A subquery that is used as a value returned more than one row. Aggregate it, or add LIMIT 1.");
    } else if (function == AggregateFunction.ANY_VALUE) {
      return false;
    }
    int order =
        Values.compare(requireNonNull(values.get(row)), requireNonNull(kept.build().get(held)));
    return function == AggregateFunction.MAX ? order > 0 : order < 0;
  }

  /** Drops the values that were beaten, once they are the greater part, and counts the rest. */
  private void settle() {
    if (kept.size() > 2L * rows.length) {
      Vector values = kept.build();
      kept = VectorBuilder.of(type, rows.length);
      for (int group = 0; group < rows.length; group++) {
        rows[group] = rows[group] == 0 ? 0 : kept.append(values, rows[group] - 1).size();
      }
    }
    allocator.charge(kept.retainedBytes() - charged);
    charged = kept.retainedBytes();
  }
}
