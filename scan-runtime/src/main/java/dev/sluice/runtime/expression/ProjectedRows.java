package dev.sluice.runtime.expression;

import dev.sluice.runtime.pipeline.LazyRows;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.util.List;

/** Expressions over other rows, each computed on first use for the rows that then remain. */
final class ProjectedRows extends LazyRows {
  private final Rows input;
  private final List<Evaluator> evaluators;

  ProjectedRows(Rows input, List<Evaluator> evaluators) {
    super(input.count(), evaluators.size());
    this.input = input;
    this.evaluators = evaluators;
  }

  @Override
  protected Vector make(int index) {
    return evaluators.get(index).evaluate(input);
  }

  @Override
  public Rows narrow(Selection kept) {
    if (kept.size() == count()) {
      return this;
    }
    ProjectedRows fewer = new ProjectedRows(input.narrow(kept), evaluators);
    fewer.inherit(this, kept);
    return fewer;
  }
}
