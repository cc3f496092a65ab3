package dev.sluice.hive.format.read;

import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.List;

/** What Bloom filters know of some rows: which values a column cannot hold. */
public interface Membership {
  /** With more values than this, a false positive is all but certain. */
  int MAX_VALUES = 1000;

  /** False only if the column holds none of the values. */
  boolean mayHoldAny(Column column, List<Object> values) throws IOException;

  /** False only if no row passes the predicate. */
  default boolean mayMatch(Predicate predicate) throws IOException {
    if (predicate instanceof And and) {
      for (Predicate operand : and.operands()) {
        if (!mayMatch(operand)) {
          return false;
        }
      }
    } else if (predicate instanceof Or or) {
      for (Predicate operand : or.operands()) {
        if (mayMatch(operand)) {
          return true;
        }
      }
      return false;
    } else if (predicate instanceof In in && in.values().size() <= MAX_VALUES) {
      return mayHoldAny(in.column(), in.values());
    } else if (predicate instanceof Comparison comparison
        && comparison.operator() == Comparison.Operator.EQUAL) {
      return mayHoldAny(comparison.column(), List.of(comparison.value()));
    }
    return true;
  }
}
