package dev.sluice.runtime.expression;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives dates that lie in a narrow range as a dictionary of that whole range, so that a costly
 * function of them runs once for each value instead of once a row. It serves one lane.
 */
final class RangeEncoder implements Evaluator {
  private static final int MAX_ENTRIES = 1 << 15;

  private final Evaluator source;

  /** The values from {@link #origin} up, then NULL. */
  private @Nullable Vector entries;

  private long origin;
  private int extent;
  private boolean tooWide;
  private int[] ids = {};

  RangeEncoder(Evaluator source) {
    this.source = source;
  }

  @Override
  public Vector evaluate(Rows rows) {
    Vector values = source.evaluate(rows);
    if (tooWide || !(values instanceof LongVector longs)) {
      return values;
    }
    ids = ids.length < longs.size() ? new int[longs.size()] : ids;
    boolean encoded = encode(longs) || (widen(longs) && encode(longs));
    return encoded && entries != null ? new DictionaryVector(entries, longs.size(), ids) : values;
  }

  private boolean encode(LongVector longs) {
    long[] values = longs.values();
    boolean[] nulls = longs.nulls();
    long outside = 0;
    for (int i = 0; i < longs.size(); i++) {
      boolean isNull = nulls != null && nulls[i];
      long offset = isNull ? 0 : values[i] - origin;
      outside |= offset | (extent - 1 - offset);
      ids[i] = isNull ? extent : (int) offset;
    }
    return outside >= 0;
  }

  /** At least doubles the range, so that few dictionaries are ever made. */
  private boolean widen(LongVector longs) {
    long least = entries == null ? Long.MAX_VALUE : origin;
    long greatest = entries == null ? Long.MIN_VALUE : origin + extent - 1;
    for (int i = 0; i < longs.size(); i++) {
      if (!longs.isNull(i)) {
        least = Math.min(least, longs.values()[i]);
        greatest = Math.max(greatest, longs.values()[i]);
      }
    }
    if (least > greatest) {
      return false;
    }
    long margin = entries == null ? 0 : extent / 2 + 1;
    tooWide =
        least < Integer.MIN_VALUE
            || greatest > Integer.MAX_VALUE
            || greatest - least + 2 * margin > MAX_ENTRIES;
    if (tooWide) {
      return false;
    }
    origin = least - margin;
    extent = (int) (greatest + margin - origin + 1);
    VectorBuilder range = VectorBuilder.of(longs.type(), extent + 1);
    LongStream.range(origin, origin + extent).forEach(range::appendLong);
    entries = range.appendNull().build();
    return true;
  }
}
