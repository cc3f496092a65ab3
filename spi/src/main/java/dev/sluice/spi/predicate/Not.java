package dev.sluice.spi.predicate;

import dev.sluice.spi.type.Column;
import java.util.List;

/**
 * True where the operand is false, and NULL where it is NULL.
 *
 * @since 14.0
 */
public record Not(Predicate operand) implements Predicate {
  @Override
  public List<Column> columns() {
    return operand.columns();
  }

  @Override
  public String toString() {
    return "NOT " + operand;
  }
}
