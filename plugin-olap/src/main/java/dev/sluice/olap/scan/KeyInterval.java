package dev.sluice.olap.scan;

import dev.sluice.olap.column.StoredForm;
import dev.sluice.olap.column.StoredOrder;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The bounds that some conjuncts put on one key column. */
final class KeyInterval {
  /** The conjuncts that hold for every value within the bounds. */
  final List<Predicate> decided = new ArrayList<>();

  private final Column column;
  private KeyRanges.@Nullable Bound lower;
  private KeyRanges.@Nullable Bound upper;

  KeyInterval(Column column, List<Predicate> conjuncts) {
    this.column = column;
    for (Predicate conjunct : conjuncts) {
      if (conjunct instanceof ColumnPredicate leaf && leaf.column().name().equals(column.name())) {
        add(leaf);
      }
    }
    if (upper != null && lower == null) {
      // NULL sorts first, and passes no comparison.
      lower = bound(null, false);
    }
  }

  Optional<KeyRanges.Bound> lower() {
    return Optional.ofNullable(lower);
  }

  Optional<KeyRanges.Bound> upper() {
    return Optional.ofNullable(upper);
  }

  private void add(ColumnPredicate leaf) {
    if (leaf instanceof Comparison comparison
        && comparison.operator() != Comparison.Operator.NOT_EQUAL) {
      Comparison.Operator operator = comparison.operator();
      KeyRanges.Bound bound = bound(comparison.value(), operator.holds(0));
      lower = operator.holds(-1) ? lower : tighter(lower, bound, 1);
      upper = operator.holds(1) ? upper : tighter(upper, bound, -1);
      decided.add(leaf);
    } else if (leaf instanceof In in && !in.values().isEmpty()) {
      // There were too many to be points, so they coalesce.
      lower = tighter(lower, bound(in.values().get(0), true), 1);
      upper = tighter(upper, bound(in.values().get(in.values().size() - 1), true), -1);
    }
  }

  private KeyRanges.Bound bound(@Nullable Object value, boolean inclusive) {
    return new KeyRanges.Bound(
        StoredForm.storeKeys(column.type(), Collections.singletonList(value)), inclusive);
  }

  /** {@code inward} is the sign of the direction in which this end of the interval shrinks it. */
  private static KeyRanges.Bound tighter(
      KeyRanges.@Nullable Bound known, KeyRanges.Bound other, int inward) {
    if (known == null) {
      return other;
    }
    int order = inward * Integer.signum(StoredOrder.compare(other.value(), 0, known.value(), 0));
    return order > 0 || (order == 0 && !other.inclusive()) ? other : known;
  }
}
