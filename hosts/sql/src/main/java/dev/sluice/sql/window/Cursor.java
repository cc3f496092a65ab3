package dev.sluice.sql.window;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Values;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row after another, with its partition, its peers and its frame. Ranges exclude their ends.
 */
final class Cursor {
  private static final Comparator<@Nullable Object> ORDER = Comparator.nullsLast(Values::compare);

  private final Window window;
  private final List<Vector> columns;
  private final Groups groups;
  private final int[] frame = new int[6];

  int row = -1;
  int partitionStart;
  int partitionEnd;
  int peersStart;
  int peersEnd;
  int denseRank;

  /** The rows at which a partition starts, and those at which a group of peers does. */
  record Groups(BitSet partitions, BitSet peers, int rows) {
    static Groups of(Window window, List<Vector> columns, int rows) {
      BitSet starts = new BitSet();
      starts.set(rows);
      columns.subList(0, window.partitionKeys()).forEach(key -> markChanges(key, starts));
      BitSet partitions = (BitSet) starts.clone();
      columns
          .subList(window.partitionKeys(), window.partitionKeys() + window.orderKeys())
          .forEach(key -> markChanges(key, starts));
      return new Groups(partitions, starts, rows);
    }

    private static void markChanges(Vector key, BitSet starts) {
      Object before = null;
      for (int row = 0; row < key.size(); row++) {
        Object value = key.get(row);
        if (ORDER.compare(value, before) != 0) {
          starts.set(row);
        }
        before = value;
      }
    }
  }

  Cursor(Window window, List<Vector> columns, Groups groups) {
    this.window = window;
    this.columns = columns;
    this.groups = groups;
  }

  boolean advance() {
    if (++row == groups.rows()) {
      return false;
    }
    if (row == partitionEnd) {
      partitionStart = row;
      partitionEnd = groups.partitions().nextSetBit(row + 1);
      denseRank = 0;
    }
    if (row == peersEnd) {
      peersStart = row;
      peersEnd = groups.peers().nextSetBit(row + 1);
      denseRank++;
    }
    return true;
  }

  /** The frame as three ascending ranges, each a start and an end, of which any may be empty. */
  int[] frame() {
    int start = place(window.start(), false);
    int end = Math.max(start, place(window.end(), true));
    Window.Exclusion exclusion = window.exclusion();
    boolean ofRow = exclusion == Window.Exclusion.CURRENT_ROW;
    frame[0] = start;
    frame[1] =
        exclusion == Window.Exclusion.NO_OTHER ? end : clamp(ofRow ? row : peersStart, start, end);
    frame[2] = clamp(row, start, end);
    frame[3] = exclusion == Window.Exclusion.TIES ? clamp(row + 1L, start, end) : frame[2];
    frame[4] =
        exclusion == Window.Exclusion.NO_OTHER
            ? end
            : clamp(ofRow ? row + 1L : peersEnd, start, end);
    frame[5] = end;
    return frame;
  }

  private int place(Window.Bound bound, boolean isEnd) {
    return switch (bound.anchor()) {
      case PARTITION -> isEnd ? partitionEnd : partitionStart;
      case PEERS -> isEnd ? peersEnd : peersStart;
      case ROW -> {
        long distance =
            clamp(
                (Long) requireNonNull(columns.get(bound.column()).get(row)),
                -groups.rows(),
                groups.rows());
        yield clamp(row + distance + (isEnd ? 1 : 0), partitionStart, partitionEnd);
      }
      case VALUE -> {
        Object value = columns.get(bound.column()).get(row);
        yield value == null ? (isEnd ? peersEnd : peersStart) : search(value, isEnd);
      }
    };
  }

  /** The first row at or, for an end, past a value. NULL keys lie at one edge, in no range. */
  private int search(Object value, boolean isEnd) {
    Vector key = columns.get(window.partitionKeys());
    int low = partitionStart;
    int high = partitionEnd;
    while (low < high) {
      int middle = (low + high) >>> 1;
      Object other = key.get(middle);
      int order =
          other == null
              ? middle - row
              : window.descending() ? Values.compare(value, other) : Values.compare(other, value);
      if (order < 0 || (order == 0 && isEnd)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static int clamp(long value, int low, int high) {
    return (int) Math.max(low, Math.min(high, value));
  }
}
