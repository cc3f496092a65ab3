package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.parquet.schema.FileColumn;
import dev.sluice.hive.format.parquet.schema.LeafConversion;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import dev.sluice.spi.data.Vector;
import java.io.IOException;

/**
 * Reads whole rows of a leaf inside a nested column: a pair of levels for each entry, and the
 * values.
 */
final class LeafLevels {
  private static final int BLOCK = 1024;

  private final FileColumn leaf;
  private final LeafPages pages;
  private final Buffers buffers;

  /** Levels are decoded a block ahead, since only the next entry shows that a row has ended. */
  private final int[] blockRepetitions = new int[BLOCK];

  private final int[] blockDefinitions = new int[BLOCK];
  private int blockAt;
  private int blockEnd;
  private int pageLeft;
  private long row;

  private int[] repetitions = {};
  private int[] definitions = {};
  private int[] present = {};
  private int count;
  private boolean spread;

  LeafLevels(FileColumn leaf, Chunks chunks) {
    this.leaf = leaf;
    pages = new LeafPages(leaf, chunks);
    buffers = chunks.file().buffers();
    buffers.charge(8 * BLOCK);
  }

  /** The number of entries in the rows last read. */
  int count() {
    return count;
  }

  int[] repetitions() {
    return repetitions;
  }

  int[] definitions() {
    return definitions;
  }

  /** Whether every entry of the rows last read has a value, so that nothing above it is NULL. */
  boolean isFull() {
    return pages.buffer().size() == count && !spread;
  }

  void read(GroupRead group, long firstRow, int rows) throws IOException {
    long reached = pages.enter(group) ? 0 : -1;
    pages.buffer().clear();
    spread = false;
    count = 0;
    if (firstRow > row || reached == 0) {
      reached = Math.max(reached, pages.jumpTo(firstRow));
    }
    if (reached >= 0) {
      row = reached;
      blockAt = blockEnd;
      pageLeft = 0;
    }
    advance(firstRow - row, false);
    advance(rows, true);
    row = firstRow + rows;
  }

  /** The values of the rows last read: one for each entry whose level is at least {@code floor}. */
  Vector values(LeafConversion conversion, int floor) {
    if (isFull()) {
      return pages.vector(conversion, null);
    }
    present = buffers.grow(present, count);
    int[] flags = present;
    int[] levels = definitions;
    int slots = 0;
    for (int i = 0, greatest = leaf.definition(); i < count; i++) {
      flags[slots] = same(levels[i], greatest);
      slots += atLeast(levels[i], floor);
    }
    if (slots == pages.buffer().size()) {
      return pages.vector(conversion, null);
    }
    pages.buffer().spread(present, slots);
    spread = true;
    boolean[] nulls = new boolean[slots];
    for (int i = 0; i < slots; i++) {
      nulls[i] = present[i] == 0;
    }
    return pages.vector(conversion, nulls);
  }

  private void advance(long rows, boolean keep) throws IOException {
    long left = rows;
    boolean mayContinue = rows > 0 && leaf.repetition() > 0;
    while ((left > 0 || mayContinue) && (blockAt < blockEnd || nextBlock())) {
      int from = blockAt;
      int at = from;
      if (leaf.repetition() == 0) {
        at += (int) Math.min(left, blockEnd - from);
        left -= at - from;
      } else {
        // No more rows can start than there are entries, so whole stretches pass without a test.
        for (int step; (step = (int) Math.min(left, blockEnd - at)) > 0; at += step) {
          left -= countSame(blockRepetitions, at, at + step, 0);
        }
        while (at < blockEnd && blockRepetitions[at] != 0) {
          at++;
        }
      }
      int values = countSame(blockDefinitions, from, at, leaf.definition());
      blockAt = at;
      mayContinue &= at == blockEnd;
      if (keep) {
        keep(from, at - from, values);
      } else if (values > 0) {
        pages.values().skip(values);
      }
    }
    BadFile.check(left == 0, "a column has fewer rows than its footer says");
  }

  /** 1 if a level reaches a bound, and else 0. Levels are too irregular to branch on. */
  static int atLeast(int level, int bound) {
    return (bound - 1 - level) >>> 31;
  }

  private static int same(int level, int wanted) {
    return ((level ^ wanted) - 1) >>> 31;
  }

  private static int countSame(int[] levels, int from, int to, int wanted) {
    int count = 0;
    for (int i = from; i < to; i++) {
      count += same(levels[i], wanted);
    }
    return count;
  }

  private void keep(int from, int entries, int values) {
    repetitions = buffers.grow(repetitions, Math.addExact(count, entries));
    definitions = buffers.grow(definitions, count + entries);
    System.arraycopy(blockRepetitions, from, repetitions, count, entries);
    System.arraycopy(blockDefinitions, from, definitions, count, entries);
    count += entries;
    if (values > 0) {
      pages.values().read(pages.buffer(), values);
    }
  }

  private boolean nextBlock() throws IOException {
    while (pageLeft == 0) {
      if (!pages.hasNextPage()) {
        return false;
      }
      pageLeft = pages.nextPage();
      pages.open();
    }
    blockAt = 0;
    blockEnd = Math.min(pageLeft, BLOCK);
    pageLeft -= blockEnd;
    if (leaf.repetition() > 0) {
      pages.repetitions().read(blockRepetitions, 0, blockEnd);
    }
    if (leaf.definition() > 0) {
      pages.definitions().read(blockDefinitions, 0, blockEnd);
    }
    return true;
  }
}
