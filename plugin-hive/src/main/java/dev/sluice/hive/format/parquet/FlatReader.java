package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.parquet.decode.Picks;
import dev.sluice.hive.format.parquet.schema.FileColumn;
import dev.sluice.hive.format.parquet.schema.LeafConversion;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import java.util.Arrays;

/**
 * Reads a top-level column of scalars, decoding only the selected rows where the encoding allows.
 */
final class FlatReader implements ColumnReader {
  private static final int[] NO_INTS = {};
  private static final boolean[] NO_FLAGS = {};

  private final LeafPages pages;
  private final LeafConversion conversion;
  private final Buffers buffers;
  private final boolean optional;

  /** The row group's next row. */
  private long row;

  /** The rows that remain in the open page. */
  private int left;

  private boolean sawNull;
  private int[] present = NO_INTS;
  private int[] levels = NO_INTS;
  private int[] positions = NO_INTS;
  private boolean[] nulls = NO_FLAGS;

  FlatReader(FileColumn leaf, LeafConversion conversion, Chunks chunks) {
    this.conversion = conversion;
    pages = new LeafPages(leaf, chunks);
    buffers = chunks.file().buffers();
    optional = leaf.definition() > 0;
  }

  @Override
  public Vector read(GroupRead group, long firstRow, Selection rows) throws IOException {
    if (pages.enter(group)) {
      row = 0;
      left = 0;
    }
    pages.buffer().clear();
    sawNull = false;
    int count = rows.size();
    int[] selected = rows.rows();
    int end = selected[count - 1] + 1;
    for (int done = 0; done < count; ) {
      int first = selected[done];
      moveTo(group, firstRow + first);
      int span = Math.min(left, end - first);
      int to = first + span == end ? count : countBelow(selected, done, count, first + span);
      readSpan(new Picks(selected, done, to, first, span), count);
      row += span;
      left -= span;
      done = to;
    }
    return pages.vector(conversion, sawNull ? spread(count) : null);
  }

  private static int countBelow(int[] rows, int from, int to, int bound) {
    int found = Arrays.binarySearch(rows, from, to, bound);
    return found < 0 ? -found - 1 : found;
  }

  /** Opens the page that holds a row, and passes over the rows before it. */
  private void moveTo(GroupRead group, long target) throws IOException {
    if (target >= row + left && !group.chainsPages()) {
      long reached = pages.jumpTo(target);
      row = reached >= 0 ? reached : row + left;
      left = 0;
    }
    while (target >= row + left) {
      if (group.chainsPages()) {
        skip(left);
      }
      row += left;
      left = pages.nextPage();
      if (target < row + left || group.chainsPages()) {
        pages.open();
      }
    }
    BadFile.check(target >= row, "an offset index is out of order");
    skip((int) (target - row));
  }

  private void skip(int count) {
    int values = optional && count > 0 ? pages.definitions().skipCountingOnes(count) : count;
    if (values > 0) {
      pages.values().skip(values);
    }
    row += count;
    left -= count;
  }

  private void readSpan(Picks picks, int batchRows) {
    int span = picks.span();
    if (!optional || pages.definitions().skipIfAll(1, span)) {
      readWithoutNulls(picks);
      return;
    }
    levels = buffers.grow(levels, span + 1);
    pages.definitions().read(levels, 0, span);
    int values = 0;
    for (int i = 0; i < span; i++) {
      values += levels[i];
    }
    if (values == span) {
      readWithoutNulls(picks);
      return;
    }
    if (!sawNull) {
      sawNull = true;
      present = buffers.grow(present, batchRows);
      Arrays.fill(present, 0, picks.from(), 1);
    }
    if (picks.to() - picks.from() == span) {
      System.arraycopy(levels, 0, present, picks.from(), span);
      readValues(new Picks(NO_INTS, 0, values, 0, values));
    } else {
      readValues(amongValues(picks, values));
    }
  }

  private void readWithoutNulls(Picks picks) {
    if (sawNull) {
      Arrays.fill(present, picks.from(), picks.to(), 1);
    }
    readValues(picks);
  }

  /** Turns picks among rows into picks among the values of the rows that are not NULL. */
  private Picks amongValues(Picks picks, int values) {
    int[] before = levels;
    for (int i = 0, sum = 0; i <= picks.span(); i++) {
      int level = before[i];
      before[i] = sum;
      sum += level;
    }
    positions = buffers.grow(positions, picks.to() - picks.from());
    int count = 0;
    for (int i = picks.from(); i < picks.to(); i++) {
      int at = picks.rows()[i] - picks.base();
      positions[count] = before[at];
      present[i] = before[at + 1] - before[at];
      count += present[i];
    }
    return new Picks(positions, 0, count, 0, values);
  }

  private void readValues(Picks picks) {
    int count = picks.to() - picks.from();
    if (picks.span() == 0) {
      return;
    } else if (count == picks.span()) {
      pages.values().read(pages.buffer(), count);
    } else if (count == 0) {
      pages.values().skip(picks.span());
    } else {
      pages.values().pick(pages.buffer(), picks);
    }
  }

  private boolean[] spread(int count) {
    pages.buffer().spread(present, count);
    nulls = buffers.grow(nulls, count);
    for (int i = 0; i < count; i++) {
      nulls[i] = present[i] == 0;
    }
    return nulls;
  }
}
