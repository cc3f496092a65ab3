package dev.sluice.olap.scan;

import dev.sluice.olap.column.StoredForm;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The combinations of values that some columns must have for a row to pass.
 *
 * @param columns places in the table
 * @param tuples a value or NULL for each column, in any order and perhaps repeated
 * @param decided the predicates that hold for every row with one of these combinations
 */
record PointSet(List<Integer> columns, List<@Nullable Object[]> tuples, List<Predicate> decided) {
  /** One combination of no columns, which every row has. */
  static final PointSet ANYTHING =
      new PointSet(List.of(), List.<@Nullable Object[]>of(new Object[0]), List.of());

  /** The combinations of this set with those of another, on other columns. */
  PointSet times(PointSet other) {
    if (columns.isEmpty()) {
      return other;
    }
    List<@Nullable Object[]> product = new ArrayList<>();
    for (@Nullable Object[] left : tuples) {
      for (@Nullable Object[] right : other.tuples) {
        @Nullable Object[] both = Arrays.copyOf(left, left.length + right.length);
        System.arraycopy(right, 0, both, left.length, right.length);
        product.add(both);
      }
    }
    return new PointSet(concat(columns, other.columns), product, concat(decided, other.decided));
  }

  /** This set for some of its columns, in their order. */
  PointSet project(List<Integer> kept, TableSchema schema) {
    if (kept.equals(columns)) {
      return this;
    }
    int[] sources = kept.stream().mapToInt(columns::indexOf).toArray();
    List<@Nullable Object[]> narrower = new ArrayList<>();
    for (@Nullable Object[] tuple : tuples) {
      @Nullable Object[] values = new Object[sources.length];
      Arrays.setAll(values, i -> tuple[sources[i]]);
      narrower.add(values);
    }
    return new PointSet(
        kept,
        narrower,
        decided.stream()
            .filter(
                predicate ->
                    predicate.columns().stream()
                        .allMatch(column -> kept.contains(schema.placeOf(column.name()))))
            .toList());
  }

  /** The distinct combinations in key order, as a flat stored vector for each column. */
  Vector[] sorted(TableSchema schema) {
    List<@Nullable Object[]> ordered = new ArrayList<>(tuples);
    ordered.sort(PointSet::compare);
    List<@Nullable Object[]> distinct = new ArrayList<>(ordered.size());
    for (@Nullable Object[] tuple : ordered) {
      if (distinct.isEmpty() || compare(distinct.get(distinct.size() - 1), tuple) != 0) {
        distinct.add(tuple);
      }
    }
    Vector[] vectors = new Vector[columns.size()];
    for (int i = 0; i < vectors.length; i++) {
      List<@Nullable Object> values = new ArrayList<>(distinct.size());
      for (@Nullable Object[] tuple : distinct) {
        values.add(tuple[i]);
      }
      vectors[i] = StoredForm.storeKeys(schema.column(columns.get(i)).type(), values);
    }
    return vectors;
  }

  private static int compare(@Nullable Object[] left, @Nullable Object[] right) {
    for (int i = 0; i < left.length; i++) {
      Object a = left[i];
      Object b = right[i];
      int order =
          a == null || b == null ? Boolean.compare(b == null, a == null) : Values.compare(a, b);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
