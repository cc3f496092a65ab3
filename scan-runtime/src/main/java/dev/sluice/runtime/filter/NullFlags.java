package dev.sluice.runtime.filter;

import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.WideDecimalVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The NULL flags of any vector. A null array means that no row is NULL. */
public final class NullFlags {
  private NullFlags() {}

  /** A vector's flags, which must not be written to. */
  public static boolean @Nullable [] of(Vector vector) {
    if (vector instanceof LongVector longs) {
      return longs.nulls();
    } else if (vector instanceof DoubleVector doubles) {
      return doubles.nulls();
    } else if (vector instanceof BytesVector bytes) {
      return bytes.nulls();
    } else if (vector instanceof ConstantVector constant && !constant.isNull(0)) {
      return null;
    } else if (vector instanceof DictionaryVector encoded
        && !encoded.type().isNested()
        && !(encoded.dictionary() instanceof WideDecimalVector)) {
      return gather(of(encoded.dictionary()), encoded.ids(), encoded.size());
    }
    boolean[] flags = new boolean[vector.size()];
    for (int row = 0; row < flags.length; row++) {
      flags[row] = vector.isNull(row);
    }
    return flags;
  }

  /** Flags the rows where any of the vectors is NULL. */
  public static boolean @Nullable [] ofAny(List<Vector> vectors) {
    boolean[] any = null;
    for (Vector vector : vectors) {
      any = either(any, of(vector), vector.size());
    }
    return any;
  }

  /** Flags the rows that either array does. */
  public static boolean @Nullable [] either(
      boolean @Nullable [] left, boolean @Nullable [] right, int count) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    boolean[] flags = new boolean[count];
    for (int row = 0; row < count; row++) {
      flags[row] = left[row] || right[row];
    }
    return flags;
  }

  /** Removes the flagged rows from {@code rows[0..count)}, and returns how many are left. */
  public static int drop(boolean @Nullable [] flags, int[] rows, int count) {
    if (flags == null) {
      return count;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += (flags[row] ? 1 : 0) ^ 1;
    }
    return kept;
  }

  private static boolean @Nullable [] gather(boolean @Nullable [] flags, int[] rows, int count) {
    if (flags == null) {
      return null;
    }
    boolean[] gathered = new boolean[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = flags[rows[i]];
    }
    return gathered;
  }
}
