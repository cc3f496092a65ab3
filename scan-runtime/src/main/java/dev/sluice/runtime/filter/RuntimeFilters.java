package dev.sluice.runtime.filter;

import static java.util.Objects.requireNonNull;

import dev.sluice.runtime.aggregate.Aggregate;
import dev.sluice.runtime.aggregate.AggregateFunction;
import dev.sluice.runtime.aggregate.Aggregator;
import dev.sluice.runtime.hash.KeyTable;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the keys of a join's build side into predicates for the scans on its other side. */
public final class RuntimeFilters {
  /** The most values that are sent as a list. */
  public static final int MAX_LISTED = 1024;

  /** A Bloom filter for more keys would miss the cache as often as the join's own table. */
  private static final int MAX_BLOOM_KEYS = 1 << 22;

  private static final int SLICE = 4096;

  private RuntimeFilters() {}

  /**
   * Predicates that every value of a column passes if it equals one of the keys: an IN list, or
   * else a range and a Bloom filter. NULL passes none.
   *
   * @param keyColumn which of the table's columns holds the keys
   */
  public static List<Predicate> forKeys(
      Column column, KeyTable table, int keyColumn, MemoryAccount memory) {
    if (column.type().isNested() || column.type().kind() == Type.Kind.BITMAP || table.size() == 0) {
      return List.of();
    }
    List<Object> listed = list(column.type(), table, keyColumn);
    if (listed != null) {
      return List.of(new In(column, listed));
    }
    List<Predicate> filters = new ArrayList<>();
    List<@Nullable Object> range = range(table, keyColumn);
    Object least = requireNonNull(range.get(0));
    Object greatest = requireNonNull(range.get(1));
    if (fits(column.type(), least)) {
      filters.add(new Comparison(column, Comparison.Operator.GREATER_OR_EQUAL, least));
    }
    if (fits(column.type(), greatest)) {
      filters.add(new Comparison(column, Comparison.Operator.LESS_OR_EQUAL, greatest));
    }
    if (table.size() <= MAX_BLOOM_KEYS) {
      InBloom bloom = InBloom.sizedFor(column, table.size(), new Allocator(memory));
      slices(table, keyColumn).forEach(keys -> bloom.addAll(keys.flatten()));
      filters.add(bloom);
    }
    return filters;
  }

  /** The distinct values that the type can hold, or null if there are too many. */
  private static @Nullable List<Object> list(Type type, KeyTable table, int keyColumn) {
    KeyTable distinct =
        KeyTable.of(List.of(table.keys(keyColumn, 0, 0).type()), Allocator.untracked());
    KeyTable.Lookup adder = distinct.adder();
    for (Iterator<Vector> slices = slices(table, keyColumn).iterator(); slices.hasNext(); ) {
      Vector keys = slices.next();
      adder.numbers(List.of(keys), keys.size());
      if (distinct.size() > MAX_LISTED) {
        return null;
      }
    }
    Vector keys = distinct.keys(0, 0, distinct.size());
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      Object value = keys.get(i);
      if (value != null && fits(type, value)) {
        values.add(value);
      }
    }
    return values;
  }

  private static List<@Nullable Object> range(KeyTable table, int keyColumn) {
    Type type = table.keys(keyColumn, 0, 0).type();
    List<Aggregate> ends =
        List.of(
            Aggregate.of(AggregateFunction.MIN, 0, type),
            Aggregate.of(AggregateFunction.MAX, 0, type));
    try (Aggregator range = new Aggregator(List.of(type), List.of(), ends, bytes -> {})) {
      slices(table, keyColumn)
          .forEach(keys -> range.add(Rows.of(new LoadedBatch(keys.size(), List.of(keys)))));
      return range.results(0, 1).borrow().row(0);
    }
  }

  private static Stream<Vector> slices(KeyTable table, int keyColumn) {
    return IntStream.iterate(0, from -> from < table.size(), from -> from + SLICE)
        .mapToObj(from -> table.keys(keyColumn, from, Math.min(SLICE, table.size() - from)));
  }

  /** The sides of a join may be integers of different widths. */
  private static boolean fits(Type type, Object value) {
    return !(value instanceof Long whole) || Values.inRange(type, whole);
  }
}
