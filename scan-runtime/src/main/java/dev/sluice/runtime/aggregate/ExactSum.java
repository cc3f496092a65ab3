package dev.sluice.runtime.aggregate;

import static java.util.Objects.requireNonNull;

import dev.sluice.runtime.expression.Decimals;
import dev.sluice.runtime.expression.Flattener;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;

/**
 * Sums and averages of integers and decimals. A group's sum is a long, plus whatever has spilled
 * out of it, so that the answer does not depend on the order of the rows.
 */
final class ExactSum implements Accumulator {
  private static final int SPILL_BYTES = 128;

  private final Aggregate aggregate;
  private final int scale;
  private final Allocator allocator;
  private final Flattener flattener = new Flattener();
  private final Map<Integer, BigInteger> spilled = new HashMap<>();

  /** Each group's sum and count, side by side to share a cache line. */
  private long[] state = {};

  ExactSum(Aggregate aggregate, Type input, Allocator allocator) {
    this.aggregate = aggregate;
    this.scale = input.scale();
    this.allocator = allocator;
  }

  @Override
  public void reserve(int groupCount) {
    state = allocator.grow(state, 2L * groupCount);
  }

  @Override
  public void add(int[] groups, Vector values) {
    Vector flat = flattener.flatten(values);
    int count = flat.size();
    if (flat instanceof LongVector longs) {
      long[] numbers = longs.values();
      for (int i = 0; i < count; i++) {
        add(groups[i], numbers[i], 1);
      }
    } else {
      for (int i = 0; i < count; i++) {
        spill(groups[i], requireNonNull(((WideDecimalVector) flat).values()[i]));
        add(groups[i], 0, 1);
      }
    }
  }

  @Override
  public void addToFirst(Vector values) {
    if (flattener.flatten(values) instanceof LongVector longs) {
      long[] numbers = longs.values();
      int count = longs.size();
      long sum = 0;
      long large = 0;
      for (int i = 0; i < count; i++) {
        sum += numbers[i];
        large |= numbers[i] ^ (numbers[i] << 1);
      }
      if (Long.numberOfLeadingZeros(large) > Integer.SIZE - Integer.numberOfLeadingZeros(count)) {
        add(0, sum, count);
        return;
      }
    }
    add(new int[values.size()], values);
  }

  @Override
  public void merge(Accumulator other, int[] groups, Runnable checkCancelled) {
    ExactSum others = (ExactSum) other;
    for (int i = 0; i < groups.length; i++) {
      add(groups[i], others.state[2 * i], others.state[2 * i + 1]);
    }
    others.spilled.forEach((group, amount) -> spill(groups[group], amount));
  }

  @Override
  public Vector results(int from, int count) {
    Type type = aggregate.type();
    boolean average = aggregate.function() == AggregateFunction.AVG;
    long greatest = Decimals.greatest(type);
    VectorBuilder results = VectorBuilder.of(type, count);
    for (int group = from; group < from + count; group++) {
      long sum = state[2 * group];
      long values = state[2 * group + 1];
      boolean plain = spilled.isEmpty() || !spilled.containsKey(group);
      if (values == 0 && aggregate.function() != AggregateFunction.SUM_OR_ZERO) {
        results.appendNull();
      } else if (type.isFloating()) {
        double total = plain && scale == 0 ? (double) sum : total(group).doubleValue();
        results.append(average ? total / (double) values : total);
      } else if (plain
          && !average
          && scale == type.scale()
          && sum <= greatest
          && sum >= -greatest) {
        results.appendLong(sum);
      } else {
        BigDecimal divisor = BigDecimal.valueOf(average ? values : 1);
        results.append(inRange(total(group).divide(divisor, type.scale(), RoundingMode.HALF_UP)));
      }
    }
    return results.build();
  }

  private void add(int group, long amount, long values) {
    long before = state[2 * group];
    long after = before + amount;
    if (((before ^ after) & (amount ^ after)) < 0) {
      spill(group, BigInteger.valueOf(before));
      after = amount;
    }
    state[2 * group] = after;
    state[2 * group + 1] += values;
  }

  private void spill(int group, BigInteger amount) {
    int groups = spilled.size();
    spilled.merge(group, amount, BigInteger::add);
    allocator.charge((long) SPILL_BYTES * (spilled.size() - groups));
  }

  private BigDecimal total(int group) {
    BigDecimal sum = BigDecimal.valueOf(state[2 * group], scale);
    BigInteger rest = spilled.get(group);
    return rest == null ? sum : sum.add(new BigDecimal(rest, scale));
  }

  private Object inRange(BigDecimal result) {
    Object value = Decimals.rounded(result, aggregate.type());
    if (value == null) {
      throw SluiceException.userError(
          "Arithmetic overflow: the aggregate "
              + result.toPlainString()
              + " is out of range for "
              + aggregate.type()
              + ". Cast its argument to a wider type, such as DECIMAL(38,0) or DOUBLE.");
    }
    return value;
  }
}
