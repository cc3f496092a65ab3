package dev.sluice.runtime.aggregate;

import dev.sluice.runtime.hash.KeyTable;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Collects the distinct pairs of group and value, and at the end gives each to another function.
 */
final class Distinct implements Accumulator {
  private final Accumulator function;
  private final boolean grouped;
  private final KeyTable pairs;
  private final KeyTable.Lookup adder;
  private long[] wideGroups = {};
  private int groupCount;

  Distinct(Accumulator function, Type input, boolean grouped, Allocator allocator) {
    this.function = function;
    this.grouped = grouped;
    pairs = KeyTable.of(grouped ? List.of(input, Type.BIGINT) : List.of(input), allocator);
    adder = pairs.adder();
  }

  @Override
  public void reserve(int groups) {
    groupCount = groups;
  }

  @Override
  public void add(int[] groups, Vector values) {
    int count = values.size();
    wideGroups = wideGroups.length < count ? new long[count] : wideGroups;
    for (int i = 0; i < count; i++) {
      wideGroups[i] = groups[i];
    }
    adder.numbers(List.of(values, new LongVector(Type.BIGINT, count, wideGroups, null)), count);
  }

  @Override
  public void addToFirst(Vector values) {
    adder.numbers(List.of(values), values.size());
  }

  @Override
  public void merge(Accumulator other, int[] groups, Runnable checkCancelled) {
    ((Distinct) other).feed(this, group -> groups[group], checkCancelled);
  }

  @Override
  public void complete(Runnable checkCancelled) {
    function.reserve(groupCount);
    feed(function, group -> group, checkCancelled);
  }

  @Override
  public Vector results(int from, int count) {
    return function.results(from, count);
  }

  private void feed(Accumulator target, IntUnaryOperator renumber, Runnable checkCancelled) {
    pairs.seal();
    int[] groups = new int[Math.min(pairs.size(), Aggregator.SLICE)];
    for (int from = 0; from < pairs.size(); from += Aggregator.SLICE) {
      checkCancelled.run();
      int count = Math.min(Aggregator.SLICE, pairs.size() - from);
      if (grouped) {
        long[] own = ((LongVector) pairs.keys(1, from, count)).values();
        for (int i = 0; i < count; i++) {
          groups[i] = renumber.applyAsInt((int) own[i]);
        }
        target.add(groups, pairs.keys(0, from, count));
      } else {
        target.addToFirst(pairs.keys(0, from, count));
      }
    }
  }
}
