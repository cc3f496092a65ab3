package dev.sluice.spi.predicate;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.ValueText;
import dev.sluice.spi.type.Values;

/**
 * A column compared with a value, in the order of {@link Values}. NULL where the column is.
 *
 * @since 14.0
 */
public record Comparison(Column column, Operator operator, Object value)
    implements ColumnPredicate {
  public Comparison {
    value = Literals.widen(requireNonNull(value, "value"));
  }

  /** The six comparisons. */
  public enum Operator {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">=");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    /** Whether the comparison holds, given the sign of {@code compare(left, right)}. */
    public boolean holds(int order) {
      return switch (this) {
        case EQUAL -> order == 0;
        case NOT_EQUAL -> order != 0;
        case LESS -> order < 0;
        case LESS_OR_EQUAL -> order <= 0;
        case GREATER -> order > 0;
        case GREATER_OR_EQUAL -> order >= 0;
      };
    }

    /** The operator that is true where this one is false. */
    public Operator negate() {
      return switch (this) {
        case EQUAL -> NOT_EQUAL;
        case NOT_EQUAL -> EQUAL;
        case LESS -> GREATER_OR_EQUAL;
        case LESS_OR_EQUAL -> GREATER;
        case GREATER -> LESS_OR_EQUAL;
        case GREATER_OR_EQUAL -> LESS;
      };
    }

    /** The operator that says the same with its sides swapped. */
    public Operator flip() {
      return switch (this) {
        case EQUAL, NOT_EQUAL -> this;
        case LESS -> GREATER;
        case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
        case GREATER -> LESS;
        case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
      };
    }

    /** The operator in SQL. */
    public String symbol() {
      return symbol;
    }
  }

  @Override
  public String toString() {
    return column.name() + " " + operator.symbol + " " + ValueText.literal(column.type(), value);
  }
}
