package dev.sluice.olap.scan;

import dev.sluice.olap.column.Page;
import dev.sluice.olap.column.PageWriter;
import dev.sluice.olap.column.StoredOrder;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.spi.data.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Ascending, disjoint ranges of a table's key. Each fixes the first key columns to a point, and all
 * share the bounds, if any, on the key column after those.
 *
 * @param points a flat stored vector for each fixed column, shared by all tablets
 * @param rows the rows of {@code points} that are these ranges, in {@code rows[from..to)}
 */
record KeyRanges(
    Vector[] points, int[] rows, int from, int to, Optional<Bound> lower, Optional<Bound> upper) {
  /** One end of a range, as a flat stored vector of one row. */
  record Bound(Vector value, boolean inclusive) {}

  int count() {
    return to - from;
  }

  /** Those of the ranges that are some ascending rows of {@code points}. */
  KeyRanges only(int[] chosen, int first, int end) {
    return new KeyRanges(points, chosen, first, end, lower, upper);
  }

  /** The ranges that may meet a segment, going by the bounds of its leading key column. */
  KeyRanges within(Vector bounds) {
    if (bounds.size() == 0) {
      return this;
    } else if (points.length == 0) {
      boolean outside =
          (lower.isPresent() && StoredOrder.compare(lower.get().value(), 0, bounds, 1) > 0)
              || (upper.isPresent() && StoredOrder.compare(upper.get().value(), 0, bounds, 0) < 0);
      return outside ? only(rows, from, from) : this;
    }
    int first = firstPast(from, bounds, 0, 0);
    return only(rows, first, firstPast(first, bounds, 1, 1));
  }

  void write(Encoder out, PageWriter pages) {
    int[] chosen = Arrays.copyOfRange(rows, from, to);
    out.writeVarint(chosen.length)
        .writeList(
            List.of(points),
            column -> pages.writeVector(out, column.gather(chosen, chosen.length)));
    for (Optional<Bound> end : List.of(lower, upper)) {
      out.writeOptional(
          end, bound -> pages.writeVector(out.writeBoolean(bound.inclusive()), bound.value()));
    }
  }

  static KeyRanges read(Decoder in, TableSchema schema) {
    // Distinct points take at least a bit each.
    int count = in.readUpTo(Byte.SIZE * Math.min(in.array().length, Integer.MAX_VALUE / Byte.SIZE));
    Vector[] points = new Vector[in.readUpTo(schema.key().size())];
    Arrays.setAll(points, depth -> readColumn(in, schema, depth, count));
    Supplier<Bound> readBound =
        () -> {
          boolean inclusive = in.readBoolean();
          return new Bound(readColumn(in, schema, points.length, 1), inclusive);
        };
    return new KeyRanges(
        points,
        IntStream.range(0, count).toArray(),
        0,
        count,
        in.readOptional(readBound),
        in.readOptional(readBound));
  }

  private static Vector readColumn(Decoder in, TableSchema schema, int depth, int count) {
    Vector values = Page.readVector(in, schema.storedType(schema.key().get(depth)), count);
    Decoder.check(values.size() == count, "a key is missing");
    return values;
  }

  /** The first range from {@code start} on that compares with a bound as at least {@code least}. */
  private int firstPast(int start, Vector bounds, int bound, int least) {
    int low = start;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (StoredOrder.compare(points[0], rows[middle], bounds, bound) >= least) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
