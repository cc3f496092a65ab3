package dev.sluice.spi.predicate;

import dev.sluice.spi.type.Column;

/**
 * A column that is NULL. The condition itself is never NULL.
 *
 * @since 14.0
 */
public record IsNull(Column column) implements ColumnPredicate {
  @Override
  public String toString() {
    return column.name() + " IS NULL";
  }
}
