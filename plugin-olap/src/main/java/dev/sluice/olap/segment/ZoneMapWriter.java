package dev.sluice.olap.segment;

import dev.sluice.olap.column.PageWriter;
import dev.sluice.olap.column.ValueBuffer;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.util.Arrays;

/** Gathers the least and greatest value of each zone of a column, for {@link ZoneMap}. */
final class ZoneMapWriter {
  /** A longer least value is cut to this, and a longer greatest one is left out. */
  private static final int MAX_BOUND_BYTES = 64;

  private final Type type;
  private final ValueBuffer bounds;
  private final Encoder flags = new Encoder();
  private boolean hasNull;
  private boolean hasValue;
  private long least;
  private long greatest;
  private byte[] leastBytes = {};
  private byte[] greatestBytes = {};

  ZoneMapWriter(Type storedType) {
    type = storedType;
    bounds = new ValueBuffer(storedType);
  }

  /** Takes the rows {@code from..to} of a flat vector into the current zone. */
  void add(Vector values, int from, int to) {
    if (values instanceof LongVector longs) {
      addLongs(longs, from, to);
    } else {
      for (int row = from; row < to; row++) {
        addBytes((BytesVector) values, row);
      }
    }
  }

  void endZone() {
    VectorBuilder pair = VectorBuilder.of(type, 2);
    if (!hasValue) {
      pair.appendNull().appendNull();
    } else if (Layout.of(type) == Layout.LONG) {
      pair.appendLong(least).appendLong(greatest);
    } else {
      pair.appendBytes(leastBytes, 0, Math.min(leastBytes.length, MAX_BOUND_BYTES));
      if (greatestBytes.length > MAX_BOUND_BYTES) {
        pair.appendNull();
      } else {
        pair.appendBytes(greatestBytes, 0, greatestBytes.length);
      }
    }
    bounds.appendAll(pair.build());
    flags.writeByte((hasNull ? ZoneMap.HAS_NULL : 0) | (hasValue ? ZoneMap.HAS_VALUE : 0));
    hasNull = false;
    hasValue = false;
  }

  void write(Encoder out, PageWriter pages) {
    out.writeBytes(flags.array(), 0, flags.size());
    pages.writeVector(out, bounds.vector());
  }

  private void addLongs(LongVector values, int from, int to) {
    long min = hasValue ? least : Long.MAX_VALUE;
    long max = hasValue ? greatest : Long.MIN_VALUE;
    long[] longs = values.values();
    boolean[] nulls = values.nulls();
    for (int row = from; row < to; row++) {
      if (nulls != null && nulls[row]) {
        hasNull = true;
      } else {
        min = Math.min(min, longs[row]);
        max = Math.max(max, longs[row]);
      }
    }
    hasValue = min <= max;
    least = min;
    greatest = max;
  }

  private void addBytes(BytesVector values, int row) {
    if (values.isNull(row)) {
      hasNull = true;
      return;
    }
    // One byte past the limit is enough to order values and to know that they are too long.
    byte[] data = values.data();
    int start = values.starts()[row];
    int end = start + Math.min(values.length(row), MAX_BOUND_BYTES + 1);
    if (!hasValue
        || Arrays.compareUnsigned(data, start, end, leastBytes, 0, leastBytes.length) < 0) {
      leastBytes = Arrays.copyOfRange(data, start, end);
    }
    if (!hasValue
        || Arrays.compareUnsigned(data, start, end, greatestBytes, 0, greatestBytes.length) > 0) {
      greatestBytes = Arrays.copyOfRange(data, start, end);
    }
    hasValue = true;
  }
}
