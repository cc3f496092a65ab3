package dev.sluice.runtime.aggregate;

import dev.sluice.runtime.filter.NullFlags;
import dev.sluice.runtime.filter.Selections;
import dev.sluice.runtime.filter.VectorFilter;
import dev.sluice.runtime.hash.KeyTable;
import dev.sluice.runtime.hash.Orderable;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows and aggregates them. One thread at a time adds rows. After {@link #complete}, any
 * threads read the results: the keys, then the aggregates.
 */
public final class Aggregator implements AutoCloseable {
  /** How many groups are handled at a time. */
  static final int SLICE = 4096;

  private static final Vector TRUE = ConstantVector.of(Type.BOOLEAN, true, 1).value();

  private final List<Integer> keys;
  private final List<Aggregate> aggregates;
  private final Allocator allocator;
  private final KeyTable groups;
  private final KeyTable.Lookup adder;
  private final List<Accumulator> accumulators = new ArrayList<>();
  private final VectorFilter isTrue =
      VectorFilter.of(
          new Comparison(new Column("", Type.BOOLEAN), Comparison.Operator.EQUAL, true), true);

  /** With no keys there is always one group, even of no rows. */
  public Aggregator(
      List<Type> inputTypes, List<Integer> keys, List<Aggregate> aggregates, MemoryAccount memory) {
    this.keys = keys;
    this.aggregates = aggregates;
    allocator = new Allocator(memory);
    groups = KeyTable.of(keys.stream().map(inputTypes::get).toList(), allocator);
    adder = groups.adder();
    for (Aggregate aggregate : aggregates) {
      Type input =
          aggregate.column() == Aggregate.NONE ? Type.BOOLEAN : inputTypes.get(aggregate.column());
      Accumulator plain = accumulator(aggregate, input);
      accumulators.add(
          aggregate.distinct() ? new Distinct(plain, input, !keys.isEmpty(), allocator) : plain);
    }
    reserve();
  }

  /**
   * Merges aggregators of the same query in pairs, side by side, and returns the one that is left.
   */
  public static Aggregator mergeAll(List<Aggregator> partials, Execution execution) {
    List<Aggregator> left = new ArrayList<>(partials);
    while (left.size() > 1) {
      left.sort(Comparator.comparingInt(Aggregator::groupCount));
      List<Runnable> merges = new ArrayList<>();
      int pairs = left.size() / 2;
      boolean isLast = left.size() == 2;
      for (int i = 0; i < pairs; i++) {
        Aggregator smaller = left.get(i);
        Aggregator larger = left.get(left.size() - 1 - i);
        merges.add(() -> larger.merge(smaller, isLast, execution));
      }
      execution.runAll(merges);
      left.subList(0, pairs).clear();
    }
    return left.get(0);
  }

  public int groupCount() {
    return keys.isEmpty() ? 1 : groups.size();
  }

  /** Takes in some rows, loading only the columns that it needs. */
  public void add(Rows rows) {
    int[] numbers = null;
    if (!keys.isEmpty()) {
      List<Vector> values = new ArrayList<>(keys.size());
      for (int key : keys) {
        values.add(rows.column(key));
      }
      numbers = adder.numbers(values, rows.count());
      reserve();
    }
    for (int i = 0; i < aggregates.size(); i++) {
      add(aggregates.get(i), accumulators.get(i), rows, numbers);
    }
  }

  /** Ends the input. */
  public void complete(Runnable checkCancelled) {
    groups.seal();
    accumulators.forEach(accumulator -> accumulator.complete(checkCancelled));
  }

  /** The results of some groups. A column is computed only if it is asked for. */
  public Rows results(int from, int count) {
    Batch batch =
        new Batch() {
          @Override
          public int rowCount() {
            return count;
          }

          @Override
          public Vector load(int column, Selection rows) {
            Vector all =
                column < keys.size()
                    ? groups.keys(column, from, count)
                    : accumulators.get(column - keys.size()).results(from, count);
            return all.select(rows);
          }
        };
    return Rows.of(batch, keys.size() + aggregates.size());
  }

  /** Gives the memory back. */
  @Override
  public void close() {
    allocator.close();
  }

  private void add(
      Aggregate aggregate, Accumulator accumulator, Rows rows, int @Nullable [] numbers) {
    Selection kept =
        aggregate.filter() == Aggregate.NONE
            ? Selection.prefix(rows.count())
            : isTrue.select(rows.column(aggregate.filter()));
    Vector values =
        aggregate.column() == Aggregate.NONE
            ? new ConstantVector(TRUE, kept.size())
            : rows.subset(kept).column(aggregate.column());
    if (aggregate.function() != AggregateFunction.SINGLE_VALUE) {
      Selection present = Selections.flagged(NullFlags.of(values), false, values.size());
      values =
          aggregate.function() == AggregateFunction.COUNT && !aggregate.distinct()
              ? new ConstantVector(TRUE, present.size())
              : values.select(present);
      kept = kept.narrow(present);
    }
    if (kept.size() == 0) {
      return;
    } else if (numbers == null) {
      accumulator.addToFirst(values);
    } else {
      accumulator.add(Selections.pick(numbers, kept), values);
    }
  }

  /** Takes in the state of another aggregator, and closes that one. */
  private void merge(Aggregator other, boolean isLast, Execution execution) {
    int[] renumbered = allocator.ints(other.groupCount());
    new KeyMerge(other.groups, groups, keys.size(), renumbered).run(isLast, execution);
    reserve();
    for (int i = 0; i < accumulators.size(); i++) {
      accumulators.get(i).merge(other.accumulators.get(i), renumbered, execution::checkCancelled);
    }
    allocator.charge(-4L * renumbered.length);
    other.close();
  }

  private void reserve() {
    for (Accumulator accumulator : accumulators) {
      accumulator.reserve(groupCount());
    }
  }

  private Accumulator accumulator(Aggregate aggregate, Type input) {
    AggregateFunction function = aggregate.function();
    return switch (function) {
      case COUNT -> new Count(allocator);
      case SUM, SUM_OR_ZERO, AVG ->
          input.isFloating()
              ? new FloatingSum(aggregate, allocator)
              : new ExactSum(aggregate, input, allocator);
      case MIN, MAX -> extreme(function, aggregate.type());
      case ANY_VALUE, SINGLE_VALUE -> new Pick(function, aggregate.type(), allocator);
      case VAR_POP, VAR_SAMP -> new Variance(function == AggregateFunction.VAR_SAMP, allocator);
      case BITMAP_UNION -> new BitmapUnion(allocator);
    };
  }

  private Accumulator extreme(AggregateFunction function, Type type) {
    Orderable.check(type);
    if (Layout.of(type) == Layout.BYTES) {
      return new BytesExtreme(type, function == AggregateFunction.MAX, allocator);
    } else if (type.isNested() || type.precision() > WideDecimalVector.LONG_DIGITS) {
      return new Pick(function, type, allocator);
    }
    return new NumericExtreme(type, function == AggregateFunction.MAX, allocator);
  }
}
