package dev.sluice.olap.column;

import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * Sorts row numbers by stored columns, keeping equal rows in their order.
 *
 * <p>It sorts by one 64-bit word of one column at a time, with a radix sort, and goes on to the
 * next word only within the groups of rows that tied. Rows that are in order already cost one pass.
 */
public final class RowSorter {
  /** The bytes of a string in each word. The last byte of the word says how many were left. */
  private static final int WORD_BYTES = 7;

  private static final int INSERTION_SORT_ROWS = 48;
  private static final int DIGIT_BITS = 11;
  private static final int DIGITS = 1 << DIGIT_BITS;

  /** Rows that tie on all columns before one, and on the bytes of that one before an offset. */
  private record Group(int from, int to, int column, int offset) {}

  private final List<Vector> key;
  private final int[] rows;
  private final Deque<Group> groups = new ArrayDeque<>();
  private long[] words = {};
  private long[] spareWords = {};
  private int[] spareRows = {};

  /** Sorts parts of {@code rows} by some flat vectors. */
  public RowSorter(List<Vector> key, int[] rows) {
    this.key = key;
    this.rows = rows;
  }

  /**
   * Sorts {@code rows[from..to)}, and marks in {@code repeats} each place whose key comes again
   * next.
   */
  public void sort(int from, int to, BitSet repeats) {
    if (words.length < to - from) {
      words = new long[to - from];
    }
    groups.push(new Group(from, to, 0, 0));
    while (!groups.isEmpty()) {
      Group group = groups.pop();
      if (group.column() == key.size()) {
        repeats.set(group.from(), group.to() - 1);
      } else {
        refine(group);
      }
    }
  }

  private void refine(Group group) {
    Vector column = key.get(group.column());
    int from = group.offset() == 0 ? moveNullsFirst(column, group) : group.from();
    int count = group.to() - from;
    if (column instanceof LongVector longs) {
      for (int i = 0; i < count; i++) {
        words[i] = longs.values()[rows[from + i]] ^ Long.MIN_VALUE;
      }
    } else {
      for (int i = 0; i < count; i++) {
        words[i] = word((BytesVector) column, rows[from + i], group.offset());
      }
    }
    sortWords(from, count);
    for (int start = 0, end = 1; start < count; start = end++) {
      while (end < count && words[end] == words[start]) {
        end++;
      }
      if (end - start > 1) {
        boolean more = column instanceof BytesVector && (words[start] & 0xFF) > WORD_BYTES;
        groups.push(
            new Group(
                from + start,
                from + end,
                group.column() + (more ? 0 : 1),
                more ? group.offset() + WORD_BYTES : 0));
      }
    }
  }

  /** Returns where the rows that are not NULL start. */
  private int moveNullsFirst(Vector column, Group group) {
    boolean[] nulls =
        column instanceof LongVector longs ? longs.nulls() : ((BytesVector) column).nulls();
    if (nulls == null) {
      return group.from();
    }
    reserveSpare(group.to() - group.from());
    int end = group.from();
    int others = 0;
    for (int i = group.from(); i < group.to(); i++) {
      if (nulls[rows[i]]) {
        rows[end++] = rows[i];
      } else {
        spareRows[others++] = rows[i];
      }
    }
    System.arraycopy(spareRows, 0, rows, end, others);
    if (end - group.from() > 1) {
      groups.push(new Group(group.from(), end, group.column() + 1, 0));
    }
    return end;
  }

  private static long word(BytesVector column, int row, int offset) {
    int start = column.starts()[row] + offset;
    int left = column.ends()[row] - start;
    long word = 0;
    for (int i = 0; i < WORD_BYTES; i++) {
      word = (word << Byte.SIZE) | (i < left ? column.data()[start + i] & 0xFF : 0);
    }
    return (word << Byte.SIZE) | Math.min(left, WORD_BYTES + 1);
  }

  /**
   * Sorts the first {@code count} words as unsigned, moving the rows from {@code from} with them.
   */
  private void sortWords(int from, int count) {
    long varying = 0;
    boolean sorted = true;
    for (int i = 1; i < count; i++) {
      varying |= words[i] ^ words[0];
      sorted &= Long.compareUnsigned(words[i - 1], words[i]) <= 0;
    }
    if (sorted) {
      return;
    } else if (count <= INSERTION_SORT_ROWS) {
      insertionSort(from, count);
      return;
    }
    reserveSpare(count);
    int bits = count < DIGITS ? Byte.SIZE : DIGIT_BITS;
    while (varying != 0) {
      int shift = Long.numberOfTrailingZeros(varying);
      radixPass(from, count, shift, (1 << bits) - 1);
      varying &= ~(((1L << bits) - 1) << shift);
    }
  }

  private void radixPass(int from, int count, int shift, int mask) {
    int[] next = new int[mask + 2];
    for (int i = 0; i < count; i++) {
      next[1 + ((int) (words[i] >>> shift) & mask)]++;
    }
    for (int digit = 1; digit <= mask; digit++) {
      next[digit] += next[digit - 1];
    }
    for (int i = 0; i < count; i++) {
      int at = next[(int) (words[i] >>> shift) & mask]++;
      spareWords[at] = words[i];
      spareRows[at] = rows[from + i];
    }
    System.arraycopy(spareWords, 0, words, 0, count);
    System.arraycopy(spareRows, 0, rows, from, count);
  }

  private void insertionSort(int from, int count) {
    for (int i = 1; i < count; i++) {
      long word = words[i];
      int row = rows[from + i];
      int at = i;
      for (; at > 0 && Long.compareUnsigned(words[at - 1], word) > 0; at--) {
        words[at] = words[at - 1];
        rows[from + at] = rows[from + at - 1];
      }
      words[at] = word;
      rows[from + at] = row;
    }
  }

  private void reserveSpare(int count) {
    if (spareRows.length < count) {
      spareRows = new int[count];
      spareWords = new long[count];
    }
  }
}
