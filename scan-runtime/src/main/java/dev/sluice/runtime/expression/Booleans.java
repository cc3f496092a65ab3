package dev.sluice.runtime.expression;

import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A reused vector of booleans. */
final class Booleans {
  private long[] values = {};

  /** True at the selected rows. */
  LongVector of(Selection trueRows, int count, boolean @Nullable [] nulls) {
    values = values.length < count ? new long[count] : values;
    Arrays.fill(values, 0, count, 0);
    int[] rows = trueRows.rows();
    for (int i = 0; i < trueRows.size(); i++) {
      values[rows[i]] = 1;
    }
    return new LongVector(Type.BOOLEAN, count, values, nulls);
  }
}
