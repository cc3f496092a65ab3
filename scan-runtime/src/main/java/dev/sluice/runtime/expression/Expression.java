package dev.sluice.runtime.expression;

import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable tree that gives one value for each row. Numbers of different types may meet in
 * arithmetic, comparisons and branches with no cast, and so may strings, and dates with timestamps.
 */
public sealed interface Expression {
  Type type();

  /** The expressions that this one is computed from. */
  List<Expression> operands();

  /** The expression as SQL, given the names of the input's columns. */
  default String text(List<String> columnNames) {
    return ExpressionText.of(this, columnNames);
  }

  /** A column of the input. */
  record Input(int index, Type type) implements Expression {
    @Override
    public List<Expression> operands() {
      return List.of();
    }
  }

  /** NULL, or an object of the class that {@link Type.Kind} names. */
  record Literal(Type type, @Nullable Object value) implements Expression {
    @Override
    public List<Expression> operands() {
      return List.of();
    }
  }

  /** A comparison in the order of {@link Values}. NULL where either side is. */
  record Compare(Comparison.Operator operator, Expression left, Expression right)
      implements Expression {
    @Override
    public Type type() {
      return Type.BOOLEAN;
    }

    @Override
    public List<Expression> operands() {
      return List.of(left, right);
    }
  }

  /** A built-in operation whose result has the given type. */
  record Call(Operation operation, Type type, List<Expression> operands) implements Expression {
    public Call {
      operands = List.copyOf(operands);
    }
  }

  /** A scan's predicate, with an operand of its column's type in place of that column. */
  record Satisfies(ColumnPredicate predicate, Expression operand) implements Expression {
    @Override
    public Type type() {
      return Type.BOOLEAN;
    }

    @Override
    public List<Expression> operands() {
      return List.of(operand);
    }
  }

  /** A function that the host supplies. */
  record Apply(VectorFunction function, Type type, List<Expression> operands)
      implements Expression {
    public Apply {
      operands = List.copyOf(operands);
    }
  }
}
