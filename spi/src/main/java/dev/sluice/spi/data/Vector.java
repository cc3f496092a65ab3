package dev.sluice.spi.data;

import dev.sluice.spi.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for some rows.
 *
 * <p>A vector wraps arrays without copying them, and hands them out for tight loops. They may be
 * longer than {@link #size()}, and only their maker writes to them. A null {@code nulls} array
 * means that no row is NULL. What the other arrays hold at a NULL row has no meaning. Equal values
 * do not make vectors {@code equals}.
 *
 * <p>Later versions may add encodings. Code that meets one that it does not know calls {@link
 * #flatten()}.
 *
 * @since 14.0
 */
public sealed interface Vector
    permits LongVector,
        DoubleVector,
        BytesVector,
        WideDecimalVector,
        ArrayVector,
        MapVector,
        StructVector,
        DictionaryVector,
        ConstantVector {
  Type type();

  /** The number of rows. */
  int size();

  boolean isNull(int row);

  /** One value as an object of the class that {@link Type.Kind} names. Not for tight loops. */
  @Nullable Object get(int row);

  /**
   * The values at {@code rows[0..count)}, which may repeat and be in any order. The result does not
   * keep {@code rows}, but may share this vector's arrays.
   */
  Vector gather(int[] rows, int count);

  /** The selected rows, as by {@link #gather}. */
  default Vector select(Selection rows) {
    return rows.isPrefix() && rows.size() == size() ? this : gather(rows.rows(), rows.size());
  }

  /**
   * The same values in the kind of vector that their {@link Layout} names. Its children may still
   * be encoded.
   */
  default Vector flatten() {
    return this;
  }

  /** The same values in arrays that no one else writes to. Dictionaries are shared. */
  default Vector copy() {
    return VectorBuilder.of(type(), size()).appendAll(this).build();
  }

  /** About how many bytes of heap the vector keeps alive. */
  long retainedBytes();
}
