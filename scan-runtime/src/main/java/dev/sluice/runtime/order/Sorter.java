package dev.sluice.runtime.order;

import dev.sluice.runtime.filter.NullFlags;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.data.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders rows by a most-significant-digit radix sort on longs that stand for their keys. Rows whose
 * longs tie are sorted again by the next seven bytes of a string, or else by the next key, so a
 * later key is read only where it decides something. Ranges that start past the wanted rows are
 * left as they are. The sort is stable.
 */
public final class Sorter {
  /** The memory that sorting takes for each row. */
  public static final int BYTES_PER_ROW = 24;

  private static final int SMALL = 32;
  private static final int MAX_DIGIT_BITS = 11;
  private static final int WORTH_SHARING = 1 << 16;

  private final Rows rows;
  private final List<SortKey> keys;
  private final @Nullable SortCodes[] columns;
  private final long wanted;
  private final @Nullable Execution execution;
  private final int[] order;
  private final int[] spareOrder;
  private final long[] codes;
  private final long[] spareCodes;

  private Sorter(Rows rows, List<SortKey> keys, long wanted, @Nullable Execution execution) {
    this.rows = rows;
    this.keys = keys;
    this.wanted = wanted;
    this.execution = execution;
    columns = new SortCodes[keys.size()];
    order = new int[rows.count()];
    Arrays.setAll(order, row -> row);
    spareOrder = new int[order.length];
    codes = new long[order.length];
    spareCodes = new long[order.length];
  }

  /**
   * All the rows' numbers, of which at least the first {@code wanted} are in order.
   *
   * @param execution lends its cores and can cancel, or is null to sort on this thread alone
   */
  public static int[] order(
      Rows rows, List<SortKey> keys, long wanted, @Nullable Execution execution) {
    Sorter sorter = new Sorter(rows, keys, wanted, execution);
    sorter.sortByKey(0, rows.count(), 0, 0);
    return sorter.order;
  }

  private void sortByKey(int from, int to, int key, int depth) {
    if (to - from < 2 || from >= wanted || key == keys.size()) {
      return;
    }
    SortCodes column = column(key);
    int start = from;
    int end = to;
    boolean[] nulls = depth == 0 ? column.nulls() : null;
    if (nulls != null) {
      boolean first = keys.get(key).nullsFirst();
      int middle = moveToFront(from, to, nulls, first);
      sortByKey(first ? from : middle, first ? middle : to, key + 1, 0);
      start = first ? middle : from;
      end = first ? to : middle;
    }
    column.encode(order, start, end, depth, codes);
    sortByCode(start, end, key, depth);
  }

  private void sortByCode(int from, int to, int key, int depth) {
    if (to - from < 2 || from >= wanted) {
      return;
    } else if (to - from <= SMALL) {
      insertionSort(from, to);
      for (int start = from, end = from; start < to; start = end) {
        while (end < to && codes[end] == codes[start]) {
          end++;
        }
        breakTie(start, end, key, depth);
      }
      return;
    }
    if (execution != null) {
      execution.checkCancelled();
    }
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      least = Math.min(least, codes[i]);
      greatest = Math.max(greatest, codes[i]);
    }
    if (least == greatest) {
      breakTie(from, to, key, depth);
      return;
    }
    int[] ends = distribute(from, to, least, greatest - least);
    List<Runnable> pieces =
        execution != null && to - from >= Math.max(WORTH_SHARING, order.length / 2)
            ? new ArrayList<>()
            : null;
    for (int bucket = 0; bucket < ends.length; bucket++) {
      int start = bucket == 0 ? from : ends[bucket - 1];
      int end = ends[bucket];
      if (pieces == null) {
        sortByCode(start, end, key, depth);
      } else if (end - start > 1) {
        pieces.add(() -> sortByCode(start, end, key, depth));
      }
    }
    if (execution != null && pieces != null) {
      execution.runAll(pieces);
    }
  }

  private void breakTie(int from, int to, int key, int depth) {
    if (to - from > 1) {
      boolean deeper = column(key).continues(codes[from], depth);
      sortByKey(from, to, deeper ? key : key + 1, deeper ? depth + 1 : 0);
    }
  }

  /** Splits a range by the leading bits of its codes, and returns where each bucket ends. */
  private int[] distribute(int from, int to, long least, long span) {
    int bits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - 2 - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(span) - bits);
    int[] next = new int[(int) (span >>> shift) + 1];
    for (int i = from; i < to; i++) {
      next[(int) ((codes[i] - least) >>> shift)]++;
    }
    for (int bucket = 0, start = from; bucket < next.length; bucket++) {
      int size = next[bucket];
      next[bucket] = start;
      start += size;
    }
    for (int i = from; i < to; i++) {
      int place = next[(int) ((codes[i] - least) >>> shift)]++;
      spareCodes[place] = codes[i];
      spareOrder[place] = order[i];
    }
    System.arraycopy(spareCodes, from, codes, from, to - from);
    System.arraycopy(spareOrder, from, order, from, to - from);
    return next;
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long code = codes[i];
      int row = order[i];
      int place = i;
      for (; place > from && codes[place - 1] > code; place--) {
        codes[place] = codes[place - 1];
        order[place] = order[place - 1];
      }
      codes[place] = code;
      order[place] = row;
    }
  }

  /**
   * Moves the rows whose flag is {@code front} before the others, and returns where those start.
   */
  private int moveToFront(int from, int to, boolean[] flags, boolean front) {
    int middle = from;
    int others = from;
    for (int i = from; i < to; i++) {
      int row = order[i];
      if (flags[row] == front) {
        order[middle++] = row;
      } else {
        spareOrder[others++] = row;
      }
    }
    System.arraycopy(spareOrder, from, order, middle, to - middle);
    return middle;
  }

  /** Threads may race to the first test, which is safe because sort codes are immutable. */
  private SortCodes column(int key) {
    SortCodes column = columns[key];
    if (column == null) {
      synchronized (columns) {
        Vector values = rows.column(keys.get(key).column()).flatten();
        column = new SortCodes(values, NullFlags.of(values), keys.get(key).descending() ? -1 : 0);
        columns[key] = column;
      }
    }
    return column;
  }
}
