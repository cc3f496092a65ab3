package dev.sluice.runtime.expression;

import dev.sluice.runtime.filter.NullFlags;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import java.util.Arrays;

/** Gives one operand as a flat vector, in buffers that it reuses. */
public final class Flattener {
  private long[] longs = {};
  private double[] doubles = {};

  /** How many leading longs hold the same constant. */
  private int filled;

  /** The same values, valid until the next call. */
  public Vector flatten(Vector values) {
    int count = values.size();
    if (values instanceof ConstantVector constant && constant.value() instanceof LongVector one) {
      if (filled < count || (count > 0 && longs[0] != one.values()[0])) {
        Arrays.fill(longs(count), 0, count, one.values()[0]);
        filled = count;
      }
      return new LongVector(values.type(), count, longs, NullFlags.of(values));
    } else if (values instanceof ConstantVector constant
        && constant.value() instanceof DoubleVector one) {
      doubles = doubles.length < count ? new double[count] : doubles;
      Arrays.fill(doubles, 0, count, one.values()[0]);
      return new DoubleVector(values.type(), count, doubles, NullFlags.of(values));
    } else if (values instanceof DictionaryVector encoded
        && encoded.dictionary() instanceof LongVector entries) {
      filled = 0;
      long[] into = longs(count);
      long[] from = entries.values();
      int[] ids = encoded.ids();
      for (int i = 0; i < count; i++) {
        into[i] = from[ids[i]];
      }
      return new LongVector(values.type(), count, into, NullFlags.of(values));
    }
    return values.flatten();
  }

  private long[] longs(int count) {
    longs = longs.length < count ? new long[count] : longs;
    return longs;
  }
}
