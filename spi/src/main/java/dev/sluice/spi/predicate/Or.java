package dev.sluice.spi.predicate;

import dev.sluice.spi.type.Column;
import java.util.List;
import java.util.stream.Collectors;

/**
 * True where any operand is, and false where all are. With no operands it is false.
 *
 * @since 14.0
 */
public record Or(List<Predicate> operands) implements Predicate {
  public Or {
    operands = List.copyOf(operands);
  }

  @Override
  public List<Column> columns() {
    return new And(operands).columns();
  }

  @Override
  public String toString() {
    return operands.isEmpty()
        ? "FALSE"
        : operands.stream().map(Object::toString).collect(Collectors.joining(" OR ", "(", ")"));
  }
}
