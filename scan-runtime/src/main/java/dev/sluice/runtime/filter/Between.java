package dev.sluice.runtime.filter;

import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.util.ArrayList;
import java.util.List;

/** Two comparisons of one column of longs, which one pass over the values checks. */
public record Between(Comparison first, Comparison second) implements ColumnPredicate {
  /** The same conjuncts, with each two neighbours that bound one column made into one. */
  public static List<Predicate> fuse(List<Predicate> conjuncts) {
    List<Predicate> fused = new ArrayList<>(conjuncts.size());
    for (Predicate conjunct : conjuncts) {
      int last = fused.size() - 1;
      if (last >= 0
          && fused.get(last) instanceof Comparison first
          && conjunct instanceof Comparison second
          && first.column().equals(second.column())
          && isBound(first)
          && isBound(second)) {
        fused.set(last, new Between(first, second));
      } else {
        fused.add(conjunct);
      }
    }
    return fused;
  }

  /** The conjuncts that a predicate of {@link #fuse} stands for. */
  public static List<Predicate> parts(Predicate fused) {
    return fused instanceof Between both ? List.of(both.first, both.second) : List.of(fused);
  }

  @Override
  public Column column() {
    return first.column();
  }

  LongRange range() {
    return rangeOf(first).and(rangeOf(second));
  }

  private static boolean isBound(Comparison comparison) {
    Type type = comparison.column().type();
    return comparison.operator() != Comparison.Operator.NOT_EQUAL
        && Layout.of(type) == Layout.LONG
        && type.precision() <= WideDecimalVector.LONG_DIGITS
        && ConstantComparison.vectorOf(comparison) instanceof LongVector;
  }

  private static LongRange rangeOf(Comparison comparison) {
    return LongRange.of(
        comparison.operator(), Values.toLong(comparison.column().type(), comparison.value()));
  }
}
