package dev.sluice.sql.operator;

import java.util.List;

/** All rows of several inputs whose columns have the same types, one input after another. */
public final class UnionOperator extends Operator {
  private final List<Operator> inputs;

  public UnionOperator(List<Operator> inputs) {
    super(inputs.get(0).execution, inputs.get(0).types(), inputs);
    this.inputs = inputs;
  }

  @Override
  protected String name() {
    return "Union all";
  }

  @Override
  protected List<String> columnNames() {
    return inputs.get(0).columnNames();
  }

  @Override
  void restrict(int column, RuntimeFilter filter) {
    inputs.forEach(input -> input.restrict(column, filter));
  }

  @Override
  protected Pipeline open() {
    return new ChainedPipeline(
        inputs.stream().<ChainedPipeline.Part>map(input -> drained -> input.start()).toList());
  }
}
