package dev.sluice.sql.operator;

import dev.sluice.runtime.expression.Evaluators;
import dev.sluice.runtime.expression.Expression;
import dev.sluice.runtime.pipeline.Relay;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import java.util.List;

/** Gives each row once for each of several projections, as grouping sets need. */
public final class ExpandOperator extends Operator {
  private final Operator input;
  private final List<List<Expression>> projections;

  public ExpandOperator(Operator input, List<List<Expression>> projections) {
    super(
        input.execution,
        projections.get(0).stream().map(Expression::type).toList(),
        List.of(input));
    this.input = input;
    this.projections = projections;
  }

  @Override
  protected String name() {
    return "Expand to " + projections.size() + " sets";
  }

  @Override
  protected Pipeline open() {
    return input.start().then(this::openLane);
  }

  private Sink openLane(Sink downstream, MemoryAccount memory) {
    List<Sink> copies =
        projections.stream()
            .map(columns -> Evaluators.projecting(columns).open(downstream, memory))
            .toList();
    return new Relay(downstream) {
      @Override
      public void accept(Rows rows) {
        LoadedBatch loaded = rows.borrow();
        copies.forEach(copy -> copy.accept(Rows.of(loaded)));
      }
    };
  }
}
