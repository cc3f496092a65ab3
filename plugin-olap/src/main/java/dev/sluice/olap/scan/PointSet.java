package dev.sluice.olap.scan;

import dev.sluice.olap.column.RowSorter;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The combinations of values that some columns must have for a row to pass.
 *
 * @param columns places in the table
 * @param values a flat stored vector for each column, with a row for each combination
 * @param ascending whether the combinations are known to be distinct and in key order
 * @param decided the predicates that hold for every row with one of these combinations
 */
record PointSet(
    List<Integer> columns, List<Vector> values, boolean ascending, List<Predicate> decided) {
  /** One combination of no columns, which every row has. */
  static final PointSet ANYTHING = new PointSet(List.of(), List.of(), true, List.of());

  int size() {
    return values.isEmpty() ? 1 : values.get(0).size();
  }

  PointSet deciding(List<Predicate> predicates) {
    return new PointSet(columns, values, ascending, predicates);
  }

  /** The combinations of this set with those of another, on other columns. */
  PointSet times(PointSet other) {
    if (columns.isEmpty()) {
      return other;
    }
    int[] own = new int[size() * other.size()];
    int[] theirs = new int[own.length];
    Arrays.setAll(own, row -> row / other.size());
    Arrays.setAll(theirs, row -> row % other.size());
    return new PointSet(
        concat(columns, other.columns),
        concat(gather(own), other.gather(theirs)),
        ascending && other.ascending,
        concat(decided, other.decided));
  }

  /** This set for some of its columns, in their order. */
  PointSet project(List<Integer> kept, TableSchema schema) {
    if (kept.equals(columns)) {
      return this;
    }
    return new PointSet(
        kept,
        kept.stream().map(place -> values.get(columns.indexOf(place))).toList(),
        false,
        decided.stream()
            .filter(
                predicate ->
                    predicate.columns().stream()
                        .allMatch(column -> kept.contains(schema.placeOf(column.name()))))
            .toList());
  }

  /** The distinct combinations in key order. */
  List<Vector> sorted() {
    if (ascending || size() < 2) {
      return values;
    }
    int[] order = IntStream.range(0, size()).toArray();
    BitSet repeats = new BitSet();
    new RowSorter(values, order).sort(0, order.length, repeats);
    return gather(
        IntStream.range(0, order.length)
            .filter(at -> !repeats.get(at))
            .map(at -> order[at])
            .toArray());
  }

  private List<Vector> gather(int[] rows) {
    return values.stream().map(column -> column.gather(rows, rows.length)).toList();
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
