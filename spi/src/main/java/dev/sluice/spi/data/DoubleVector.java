package dev.sluice.spi.data;

import dev.sluice.spi.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Doubles, and floats widened to doubles.
 *
 * @since 14.0
 */
public record DoubleVector(Type type, int size, double[] values, boolean @Nullable [] nulls)
    implements Vector {
  // Not compact: javac 17 would drop the annotations, which null checkers of callers read.
  public DoubleVector(Type type, int size, double[] values, boolean @Nullable [] nulls) {
    Layout.DOUBLE.check(type);
    Nulls.checkCovers(size, values.length, nulls);
    this.type = type;
    this.size = size;
    this.values = values;
    this.nulls = nulls;
  }

  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public @Nullable Double get(int row) {
    return isNull(row) ? null : values[row];
  }

  @Override
  public DoubleVector gather(int[] rows, int count) {
    double[] gathered = new double[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = values[rows[i]];
    }
    return new DoubleVector(type, count, gathered, Nulls.gather(nulls, rows, count));
  }

  @Override
  public DoubleVector copy() {
    return new DoubleVector(type, size, Arrays.copyOf(values, size), Nulls.copy(nulls, size));
  }

  @Override
  public long retainedBytes() {
    return 8L * values.length + Nulls.bytes(nulls);
  }
}
