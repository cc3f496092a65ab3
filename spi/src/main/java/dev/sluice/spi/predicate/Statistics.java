package dev.sluice.spi.predicate;

import dev.sluice.spi.type.Column;
import java.util.List;

/**
 * What is known of some rows without reading them: a partition's keys, a row group's statistics, a
 * zone map. Implement {@link #range} and ask the other methods, which err on the safe side.
 *
 * @since 14.0
 */
public interface Statistics {
  /** The range of a column, or {@link ValueRange#UNKNOWN}. */
  ValueRange range(Column column);

  /** False only if no row passes the predicate, so that the rows can be skipped. */
  default boolean mayMatch(Predicate predicate) {
    return Outcomes.of(predicate, this).mayBeTrue();
  }

  /** False only if no row passes all of the conjuncts. */
  default boolean mayMatch(List<Predicate> conjuncts) {
    for (Predicate conjunct : conjuncts) {
      if (!mayMatch(conjunct)) {
        return false;
      }
    }
    return true;
  }

  /** True only if every row passes the predicate, so that it can be guaranteed. */
  default boolean allMatch(Predicate predicate) {
    Outcomes outcomes = Outcomes.of(predicate, this);
    return !outcomes.mayBeFalse() && !outcomes.mayBeNull();
  }
}
