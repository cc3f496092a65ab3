package dev.sluice.sql.operator;

import dev.sluice.runtime.expression.Evaluators;
import dev.sluice.runtime.expression.Expression;
import dev.sluice.runtime.order.Cutoff;
import java.util.List;
import java.util.Optional;

/** Keeps the rows where a condition is true. */
public final class FilterOperator extends Operator {
  private final Operator input;
  private final Expression condition;

  public FilterOperator(Operator input, Expression condition) {
    super(input.execution, input.types(), List.of(input));
    this.input = input;
    this.condition = condition;
  }

  @Override
  protected String name() {
    return "Filter " + condition.text(input.columnNames());
  }

  @Override
  protected List<String> columnNames() {
    return input.columnNames();
  }

  @Override
  void restrict(int column, RuntimeFilter filter) {
    input.restrict(column, filter);
  }

  @Override
  boolean require(int column, RuntimeFilter filter) {
    return input.require(column, filter);
  }

  @Override
  Optional<Cutoff> cutoff(int column) {
    return input.cutoff(column);
  }

  @Override
  protected Pipeline open() {
    return input.start().then(meter().timing(Evaluators.filtering(condition)));
  }
}
