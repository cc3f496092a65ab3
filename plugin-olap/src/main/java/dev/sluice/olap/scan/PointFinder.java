package dev.sluice.olap.scan;

import dev.sluice.olap.column.StoredForm;
import dev.sluice.olap.column.ValueBuffer;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the points to which predicates confine the key and distribution columns. */
final class PointFinder {
  private final TableSchema schema;
  private final int maxPoints;
  private final List<PointSet> sets;

  /** No set that this makes has more than {@code maxPoints} combinations. */
  PointFinder(TableSchema schema, List<Predicate> conjuncts, int maxPoints) {
    this.schema = schema;
    this.maxPoints = maxPoints;
    sets = setsOf(conjuncts);
  }

  /** The points of as many of the first of some columns as the conjuncts fix. */
  PointSet fix(List<Integer> columns) {
    PointSet all = PointSet.ANYTHING;
    int fixed = 0;
    for (; fixed < columns.size(); fixed++) {
      all = cover(all, columns.get(fixed), sets);
      if (!all.columns().contains(columns.get(fixed))) {
        break;
      }
    }
    return fixed == 0 ? PointSet.ANYTHING : all.project(columns.subList(0, fixed), schema);
  }

  /**
   * Extends a set to a column with the smallest of some others that has it, if that is not too
   * large.
   */
  private PointSet cover(PointSet known, int column, List<PointSet> candidates) {
    if (known.columns().contains(column)) {
      return known;
    }
    PointSet best = null;
    for (PointSet candidate : candidates) {
      if (candidate.columns().contains(column)
          && (best == null || candidate.size() < best.size())) {
        best = candidate;
      }
    }
    if (best == null || (long) known.size() * best.size() > maxPoints) {
      return known;
    }
    List<Integer> added = new ArrayList<>(best.columns());
    added.removeAll(known.columns());
    return known.times(best.project(added, schema));
  }

  private List<PointSet> setsOf(List<Predicate> predicates) {
    List<PointSet> found = new ArrayList<>();
    for (Predicate predicate : predicates) {
      PointSet set = setOf(predicate);
      if (set != null) {
        found.add(set);
      }
    }
    return found;
  }

  private @Nullable PointSet setOf(Predicate predicate) {
    if (predicate instanceof ColumnPredicate leaf) {
      return ofLeaf(leaf);
    } else if (predicate instanceof And and) {
      return ofAnd(and);
    }
    return predicate instanceof Or or ? ofOr(or) : null;
  }

  private @Nullable PointSet ofLeaf(ColumnPredicate leaf) {
    int place =
        leaf.column().equals(TableSchema.ROW_ID)
            ? TableSchema.NO_COLUMN
            : schema.placeOf(leaf.column().name());
    if (!schema.key().contains(place) && !schema.distribution().contains(place)) {
      return null;
    }
    Type type = schema.column(place).type();
    Vector values;
    if (leaf instanceof Comparison comparison
        && comparison.operator() == Comparison.Operator.EQUAL) {
      values = StoredForm.storeKeys(type, List.of(comparison.value()));
    } else if (leaf instanceof IsNull) {
      values = StoredForm.storeKeys(type, Collections.<@Nullable Object>singletonList(null));
    } else if (leaf instanceof In in && in.values().size() <= maxPoints) {
      values = StoredForm.storeKeys(type, in.values());
    } else if (leaf instanceof InBitmap in && in.members().size() <= maxPoints) {
      long[] members = new long[(int) in.members().size()];
      for (int i = 0; i < members.length; i++) {
        members[i] = in.members().ceiling(i == 0 ? 0 : members[i - 1] + 1);
      }
      values = new LongVector(type, members.length, members, null);
    } else {
      return null;
    }
    return new PointSet(List.of(place), List.of(values), true, List.of(leaf));
  }

  private @Nullable PointSet ofAnd(And and) {
    List<PointSet> operands = setsOf(and.operands());
    PointSet all = PointSet.ANYTHING;
    for (PointSet operand : operands) {
      for (int column : operand.columns()) {
        all = cover(all, column, operands);
      }
    }
    boolean exact = all.decided().containsAll(and.operands());
    return all.columns().isEmpty() ? null : all.deciding(exact ? List.of(and) : List.of());
  }

  private @Nullable PointSet ofOr(Or or) {
    List<PointSet> branches = setsOf(or.operands());
    if (branches.isEmpty() || branches.size() < or.operands().size()) {
      return null;
    }
    List<Integer> shared = new ArrayList<>(branches.get(0).columns());
    branches.forEach(branch -> shared.retainAll(branch.columns()));
    if (shared.isEmpty() || branches.stream().mapToLong(PointSet::size).sum() > maxPoints) {
      return null;
    }
    List<ValueBuffer> union =
        shared.stream().map(place -> new ValueBuffer(schema.storedType(place))).toList();
    boolean exact = true;
    for (PointSet branch : branches) {
      PointSet projected = branch.project(shared, schema);
      for (int column = 0; column < union.size(); column++) {
        union.get(column).appendAll(projected.values().get(column));
      }
      exact &= !projected.decided().isEmpty();
    }
    return new PointSet(
        shared,
        union.stream().map(ValueBuffer::vector).toList(),
        false,
        exact ? List.of(or) : List.of());
  }
}
