package dev.sluice.sql.operator;

import dev.sluice.runtime.expression.Evaluators;
import dev.sluice.runtime.expression.Expression;
import dev.sluice.runtime.expression.Operation;
import dev.sluice.runtime.order.Cutoff;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Computes columns from those of its input, each only when an operator above asks for it. */
public final class ProjectOperator extends Operator {
  private static final int LONGEST_NAME = 40;

  private final Operator input;
  private final List<Expression> columns;

  public ProjectOperator(Operator input, List<Expression> columns) {
    super(input.execution, columns.stream().map(Expression::type).toList(), List.of(input));
    this.input = input;
    this.columns = columns;
  }

  /** Passes a filter on an expression to the input column that has the same values, if one has. */
  static void restrict(Operator input, Expression expression, RuntimeFilter filter) {
    if (expression instanceof Expression.Input column) {
      input.restrict(column.index(), filter);
    } else if (expression instanceof Expression.Call call && call.operation() == Operation.CAST) {
      Type from = call.operands().get(0).type();
      Type to = call.type();
      if ((from.isInteger() && to.isInteger())
          || (from.isString()
              && to.kind() == Type.Kind.VARCHAR
              && to.precision() >= from.precision())) {
        restrict(input, call.operands().get(0), filter);
      }
    }
  }

  @Override
  protected String name() {
    return "Project " + String.join(", ", texts());
  }

  @Override
  protected List<String> columnNames() {
    List<String> texts = texts();
    return IntStream.range(0, texts.size())
        .mapToObj(i -> texts.get(i).length() > LONGEST_NAME ? "$" + i : texts.get(i))
        .toList();
  }

  @Override
  void restrict(int column, RuntimeFilter filter) {
    restrict(input, columns.get(column), filter);
  }

  @Override
  Optional<Cutoff> cutoff(int column) {
    return columns.get(column) instanceof Expression.Input same
        ? input.cutoff(same.index())
        : Optional.empty();
  }

  @Override
  protected Pipeline open() {
    return input.start().then(Evaluators.projecting(columns));
  }

  private List<String> texts() {
    List<String> names = input.columnNames();
    return columns.stream().map(column -> column.text(names)).toList();
  }
}
