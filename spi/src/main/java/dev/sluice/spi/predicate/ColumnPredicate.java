package dev.sluice.spi.predicate;

import dev.sluice.spi.type.Column;
import java.util.List;

/**
 * A condition on a single column: a leaf of a predicate tree.
 *
 * @since 14.0
 */
public interface ColumnPredicate extends Predicate {
  Column column();

  @Override
  default List<Column> columns() {
    return List.of(column());
  }
}
