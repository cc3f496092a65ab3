package dev.sluice.sql.window;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Combines the values of any range of rows, skipping nulls. A range that grows from the one before
 * costs only its new rows. Any other is answered by a segment tree, so that no frame makes a window
 * quadratic.
 */
final class RangeFold<T> {
  private static final int SHORT_RANGE = 16;

  private final int rows;
  private final IntFunction<@Nullable T> values;
  private final BinaryOperator<T> combine;
  private final List<@Nullable T> tree = new ArrayList<>();
  private int start;
  private int end;
  private @Nullable T last;

  /** Takes a combination that is associative and commutative. */
  RangeFold(int rows, IntFunction<@Nullable T> values, BinaryOperator<T> combine) {
    this.rows = rows;
    this.values = values;
    this.combine = combine;
  }

  /** The combination over the ranges of a {@link Cursor#frame()}, or null for no values. */
  @Nullable T over(int[] frame) {
    if (frame[0] != start || frame[1] < end) {
      boolean grows = frame[0] >= end;
      start = frame[0];
      end = grows ? start : frame[1];
      last = range(start, end);
    }
    for (; end < frame[1]; end++) {
      last = merge(last, values.apply(end));
    }
    return merge(last, merge(range(frame[2], frame[3]), range(frame[4], frame[5])));
  }

  private @Nullable T range(int from, int to) {
    T result = null;
    if (to - from <= SHORT_RANGE) {
      for (int row = from; row < to; row++) {
        result = merge(result, values.apply(row));
      }
      return result;
    }
    if (tree.isEmpty()) {
      tree.addAll(Collections.nCopies(rows, null));
      for (int node = rows - 1; node > 0; node--) {
        tree.set(node, merge(node(2 * node), node(2 * node + 1)));
      }
    }
    for (int low = from + rows, high = to + rows; low < high; low = (low + 1) / 2, high /= 2) {
      result = low % 2 == 1 ? merge(result, node(low)) : result;
      result = high % 2 == 1 ? merge(result, node(high - 1)) : result;
    }
    return result;
  }

  private @Nullable T node(int index) {
    return index < rows ? tree.get(index) : values.apply(index - rows);
  }

  private @Nullable T merge(@Nullable T a, @Nullable T b) {
    return a == null ? b : b == null ? a : combine.apply(a, b);
  }
}
