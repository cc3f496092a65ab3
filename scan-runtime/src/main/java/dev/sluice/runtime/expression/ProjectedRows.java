package dev.sluice.runtime.expression;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expressions over other rows, each computed on first use for the rows that then remain. */
final class ProjectedRows implements Rows {
  private final Rows input;
  private final List<Evaluator> evaluators;
  private final @Nullable Vector[] columns;

  ProjectedRows(Rows input, List<Evaluator> evaluators) {
    this.input = input;
    this.evaluators = evaluators;
    this.columns = new Vector[evaluators.size()];
  }

  @Override
  public int count() {
    return input.count();
  }

  @Override
  public int columnCount() {
    return columns.length;
  }

  @Override
  public Vector column(int index) {
    Vector column = columns[index];
    if (column == null) {
      column = evaluators.get(index).evaluate(input);
      columns[index] = column;
    }
    return column;
  }

  @Override
  public Rows narrow(Selection kept) {
    if (kept.size() == count()) {
      return this;
    }
    ProjectedRows fewer = new ProjectedRows(input.narrow(kept), evaluators);
    for (int i = 0; i < columns.length; i++) {
      Vector computed = columns[i];
      fewer.columns[i] = computed == null ? null : computed.select(kept);
    }
    return fewer;
  }
}
