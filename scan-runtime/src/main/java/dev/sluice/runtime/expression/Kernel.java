package dev.sluice.runtime.expression;

import dev.sluice.spi.data.Vector;
import java.util.List;

/** One lane's loop over the operands of an operation. */
interface Kernel {
  /** The results, valid until the next call, for operands of {@code count} rows in any encoding. */
  Vector apply(List<Vector> operands, int count);
}
