package dev.sluice.olap.segment;

import dev.sluice.olap.column.Page;
import dev.sluice.olap.column.StoredForm;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.ValueRange;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of one column's values in each zone of a segment. Safe for any thread. */
public final class ZoneMap {
  /** The rows of every zone but the last. */
  public static final int ZONE_ROWS = 8192;

  static final int HAS_NULL = 1;
  static final int HAS_VALUE = 2;

  private final List<ValueRange> zones = new ArrayList<>();
  private final ValueRange whole;

  ZoneMap(Decoder in, Type type, int rows) {
    byte[] flags = in.readBytes();
    Vector stored = Page.readVector(in, StoredForm.of(type), 2 * flags.length);
    Decoder.check(
        flags.length == zoneCount(rows) && stored.size() == 2 * flags.length,
        "a zone map has the wrong size");
    boolean ordered = !type.isNested() && type.kind() != Type.Kind.BITMAP;
    Vector bounds =
        ordered
            ? StoredForm.restore(type, stored)
            : ConstantVector.of(Type.INT, null, stored.size());
    for (int zone = 0; zone < flags.length; zone++) {
      zones.add(
          new ValueRange(
              bound(bounds, 2 * zone),
              bound(bounds, 2 * zone + 1),
              (flags[zone] & HAS_NULL) != 0,
              (flags[zone] & HAS_VALUE) != 0));
    }
    whole = zones.stream().reduce(ZoneMap::union).orElseThrow();
  }

  public static int zoneCount(int rows) {
    return (rows + ZONE_ROWS - 1) / ZONE_ROWS;
  }

  public ValueRange zone(int zone) {
    return zones.get(zone);
  }

  /** The range of the whole segment. */
  public ValueRange whole() {
    return whole;
  }

  /** Bytes that are not whole UTF-8 decode to text that sorts elsewhere, so they bound nothing. */
  private static @Nullable Object bound(Vector bounds, int row) {
    Object value = bounds.get(row);
    return value instanceof String text && text.indexOf('\uFFFD') >= 0 ? null : value;
  }

  private static ValueRange union(ValueRange left, ValueRange right) {
    boolean mayHaveNull = left.mayHaveNull() || right.mayHaveNull();
    if (!left.mayHaveValue() || !right.mayHaveValue()) {
      ValueRange other = left.mayHaveValue() ? left : right;
      return new ValueRange(other.min(), other.max(), mayHaveNull, other.mayHaveValue());
    }
    return new ValueRange(
        outer(left.min(), right.min(), -1), outer(left.max(), right.max(), 1), mayHaveNull, true);
  }

  private static @Nullable Object outer(@Nullable Object left, @Nullable Object right, int side) {
    if (left == null || right == null) {
      return null;
    }
    return Integer.signum(Values.compare(left, right)) == side ? left : right;
  }
}
