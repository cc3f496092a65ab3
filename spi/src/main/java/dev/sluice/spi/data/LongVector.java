package dev.sluice.spi.data;

import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Booleans, integers, dates, timestamps, and decimals of any precision whose digits fit a long.
 *
 * @since 14.0
 */
public record LongVector(Type type, int size, long[] values, boolean @Nullable [] nulls)
    implements Vector {
  // Not compact: javac 17 would drop the annotations, which null checkers of callers read.
  public LongVector(Type type, int size, long[] values, boolean @Nullable [] nulls) {
    Layout.LONG.check(type);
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
  public @Nullable Object get(int row) {
    return isNull(row) ? null : Values.fromLong(type, values[row]);
  }

  @Override
  public LongVector gather(int[] rows, int count) {
    long[] gathered = new long[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = values[rows[i]];
    }
    return new LongVector(type, count, gathered, Nulls.gather(nulls, rows, count));
  }

  @Override
  public LongVector copy() {
    return new LongVector(type, size, Arrays.copyOf(values, size), Nulls.copy(nulls, size));
  }

  @Override
  public long retainedBytes() {
    return 8L * values.length + Nulls.bytes(nulls);
  }
}
