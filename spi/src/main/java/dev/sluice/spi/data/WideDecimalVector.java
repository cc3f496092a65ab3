package dev.sluice.spi.data;

import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Unscaled decimals, some of which may not fit a long; a null element is NULL. Only a type of more
 * than 18 digits has such vectors, and it may have a {@link LongVector} in the next batch.
 *
 * @since 14.0
 */
public record WideDecimalVector(Type type, int size, @Nullable BigInteger[] values)
    implements Vector {
  /** The most digits that always fit a long. */
  public static final int LONG_DIGITS = 18;

  // Not compact: javac 17 would drop the annotations, which null checkers of callers read.
  public WideDecimalVector(Type type, int size, @Nullable BigInteger[] values) {
    if (type.kind() != Type.Kind.DECIMAL || type.precision() <= LONG_DIGITS) {
      throw new IllegalArgumentException(type + " values do not go in a wide decimal vector");
    }
    Nulls.checkCovers(size, values.length, null);
    this.type = type;
    this.size = size;
    this.values = values;
  }

  @Override
  public boolean isNull(int row) {
    return values[row] == null;
  }

  @Override
  public @Nullable BigDecimal get(int row) {
    BigInteger value = values[row];
    return value == null ? null : new BigDecimal(value, type.scale());
  }

  @Override
  public WideDecimalVector gather(int[] rows, int count) {
    @Nullable BigInteger[] gathered = new BigInteger[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = values[rows[i]];
    }
    return new WideDecimalVector(type, count, gathered);
  }

  @Override
  public long retainedBytes() {
    return 72L * size;
  }
}
