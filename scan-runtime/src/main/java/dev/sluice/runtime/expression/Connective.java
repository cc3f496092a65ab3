package dev.sluice.runtime.expression;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;

/** The value of an AND or an OR. Each operand sees only the rows that are still undecided. */
final class Connective implements Evaluator {
  /** The value that settles a row: 1 for OR, and 0 for AND. */
  private final long decisive;

  private final List<Evaluator> operands;

  Connective(boolean isOr, List<Evaluator> operands) {
    this.decisive = isOr ? 1 : 0;
    this.operands = operands;
  }

  @Override
  public Vector evaluate(Rows rows) {
    int count = rows.count();
    long[] values = new long[count];
    Arrays.fill(values, 1 - decisive);
    boolean[] nulls = new boolean[count];
    Selection open = Selection.prefix(count);
    for (int next = 0; next < operands.size() && open.size() > 0; next++) {
      LongVector operand = (LongVector) operands.get(next).evaluate(rows.subset(open)).flatten();
      int[] stillOpen = new int[open.size()];
      int kept = 0;
      for (int i = 0; i < open.size(); i++) {
        int row = open.row(i);
        boolean settles = !operand.isNull(i) && operand.values()[i] == decisive;
        values[row] = settles ? decisive : 1 - decisive;
        nulls[row] = !settles && (nulls[row] || operand.isNull(i));
        stillOpen[kept] = row;
        kept += settles ? 0 : 1;
      }
      open = Selection.of(stillOpen, kept);
    }
    return new LongVector(Type.BOOLEAN, count, values, nulls);
  }
}
