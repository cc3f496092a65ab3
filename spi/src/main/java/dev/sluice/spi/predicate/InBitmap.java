package dev.sluice.spi.predicate;

import dev.sluice.spi.type.Column;

/**
 * An integer column whose value is in a set that may be far too large to list. NULL where it is.
 *
 * @since 14.0
 */
public record InBitmap(Column column, IntegerSet members) implements ColumnPredicate {
  @Override
  public String toString() {
    return column.name() + " IN BITMAP(" + members.size() + " members)";
  }
}
