package dev.sluice.runtime.expression;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Vector;

/** Computes an expression. It keeps buffers, so it serves one lane. */
public interface Evaluator {
  /** A value for each row, valid as long as the rows are and until the next call. */
  Vector evaluate(Rows rows);
}
