package dev.sluice.spi.predicate;

import dev.sluice.spi.type.Values;
import java.util.Collections;
import java.util.List;

/**
 * The truth values that a predicate may take over some rows. For single values the answer is exact,
 * except under {@link Match} and unknown kinds.
 */
record Outcomes(boolean mayBeTrue, boolean mayBeFalse, boolean mayBeNull) {
  private static final Outcomes TRUE = new Outcomes(true, false, false);
  private static final Outcomes ANY = new Outcomes(true, true, true);

  static Outcomes of(Predicate predicate, Statistics statistics) {
    if (predicate instanceof ColumnPredicate leaf) {
      return ofLeaf(leaf, statistics.range(leaf.column()));
    } else if (predicate instanceof Not not) {
      return of(not.operand(), statistics).not();
    } else if (predicate instanceof And and) {
      Outcomes all = TRUE;
      for (Predicate operand : and.operands()) {
        all = all.and(of(operand, statistics));
      }
      return all;
    } else if (predicate instanceof Or or) {
      Outcomes none = TRUE;
      for (Predicate operand : or.operands()) {
        none = none.and(of(operand, statistics).not());
      }
      return none.not();
    }
    return ANY;
  }

  private Outcomes not() {
    return new Outcomes(/* mayBeTrue= */ mayBeFalse, /* mayBeFalse= */ mayBeTrue, mayBeNull);
  }

  private Outcomes and(Outcomes other) {
    return new Outcomes(
        mayBeTrue && other.mayBeTrue,
        mayBeFalse || other.mayBeFalse,
        (mayBeNull && (other.mayBeTrue || other.mayBeNull)) || (other.mayBeNull && mayBeTrue));
  }

  private static Outcomes ofLeaf(ColumnPredicate leaf, ValueRange range) {
    if (leaf instanceof IsNull) {
      return new Outcomes(range.mayHaveNull(), range.mayHaveValue(), false);
    } else if (leaf instanceof Comparison comparison) {
      Comparison.Operator operator = comparison.operator();
      int low = range.min() == null ? -1 : Values.compare(range.min(), comparison.value());
      int high = range.max() == null ? 1 : Values.compare(range.max(), comparison.value());
      return ofValues(range, mayHold(operator, low, high), mayHold(operator.negate(), low, high));
    } else if (leaf instanceof In in) {
      return ofMembership(range, overlaps(in.values(), range));
    } else if (leaf instanceof InBitmap in) {
      long member = in.members().ceiling(range.min() instanceof Long min ? Math.max(min, 0) : 0);
      return ofMembership(
          range, member >= 0 && (!(range.max() instanceof Long max) || member <= max));
    } else if (leaf instanceof Match) {
      return ofValues(range, true, true);
    }
    return ANY;
  }

  /** {@code low} and {@code high} say how the range's ends compare with the value. */
  private static boolean mayHold(Comparison.Operator operator, int low, int high) {
    return operator.holds(low)
        || operator.holds(high)
        || (low < 0 && high > 0 && operator.holds(0));
  }

  private static boolean overlaps(List<Object> sorted, ValueRange range) {
    int found =
        range.min() == null ? 0 : Collections.binarySearch(sorted, range.min(), Values::compare);
    int first = found < 0 ? -found - 1 : found;
    return first < sorted.size()
        && (range.max() == null || Values.compare(sorted.get(first), range.max()) <= 0);
  }

  private static Outcomes ofMembership(ValueRange range, boolean overlaps) {
    boolean single =
        range.min() != null && range.max() != null && Values.compare(range.min(), range.max()) == 0;
    return ofValues(range, overlaps, !(overlaps && single));
  }

  private static Outcomes ofValues(ValueRange range, boolean mayBeTrue, boolean mayBeFalse) {
    return new Outcomes(
        range.mayHaveValue() && mayBeTrue, range.mayHaveValue() && mayBeFalse, range.mayHaveNull());
  }
}
