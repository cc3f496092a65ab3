package dev.sluice.spi.data;

import dev.sluice.spi.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * One value for every row.
 *
 * @param value a flat vector of one row
 * @since 14.0
 */
public record ConstantVector(Vector value, int size) implements Vector {
  public ConstantVector {
    if (value.size() != 1 || size < 0) {
      throw new IllegalArgumentException("A constant is one value, for 0 or more rows");
    }
    value = value.flatten();
  }

  /** Repeats an object of the class that {@link Type.Kind} names, or NULL. */
  public static ConstantVector of(Type type, @Nullable Object value, int size) {
    return new ConstantVector(VectorBuilder.of(type, 1).append(value).build(), size);
  }

  @Override
  public Type type() {
    return value.type();
  }

  @Override
  public boolean isNull(int row) {
    return value.isNull(0);
  }

  @Override
  public @Nullable Object get(int row) {
    return value.get(0);
  }

  @Override
  public ConstantVector gather(int[] rows, int count) {
    return new ConstantVector(value, count);
  }

  @Override
  public ConstantVector select(Selection rows) {
    return new ConstantVector(value, rows.size());
  }

  @Override
  public Vector flatten() {
    return value.gather(new int[size], size);
  }

  @Override
  public ConstantVector copy() {
    return new ConstantVector(value.copy(), size);
  }

  @Override
  public long retainedBytes() {
    return value.retainedBytes();
  }
}
