package dev.sluice.spi.predicate;

import dev.sluice.spi.type.Column;
import java.util.List;
import java.util.stream.Collectors;

/**
 * True where all operands are, and false where any is. With no operands it is true.
 *
 * @since 14.0
 */
public record And(List<Predicate> operands) implements Predicate {
  public And {
    operands = List.copyOf(operands);
  }

  @Override
  public List<Column> columns() {
    return operands.stream().flatMap(operand -> operand.columns().stream()).distinct().toList();
  }

  @Override
  public String toString() {
    return operands.isEmpty()
        ? "TRUE"
        : operands.stream().map(Object::toString).collect(Collectors.joining(" AND ", "(", ")"));
  }
}
