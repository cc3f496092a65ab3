package dev.sluice.runtime.hash;

import dev.sluice.runtime.memory.Allocator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers tuples of longs. While the tuples fill a box of values densely enough, a {@link Grid}
 * finds them with no hashing or comparing; otherwise a hash table does. The choice is made again
 * whenever the one in use runs out of room, which it then doubles, so rebuilding costs a constant
 * per key.
 */
final class WordTable {
  private static final int REHASHED_AT_ONCE = 4096;

  private final Allocator allocator;
  private final Slots slots;
  private @Nullable Grid grid;
  private int width;
  private long[] tuples = {};
  private int size;
  private boolean sealed;

  WordTable(int width, Allocator allocator) {
    this.width = width;
    this.allocator = allocator;
    slots = new Slots(allocator);
  }

  int size() {
    return size;
  }

  /** One word of each of some tuples. */
  long[] words(int word, int from, int count) {
    long[] words = new long[count];
    for (int i = 0; i < count; i++) {
      words[i] = tuples[(from + i) * width + word];
    }
    return words;
  }

  /** Appends a zero to every tuple, and returns its place. Keys must be added next. */
  int addWord() {
    long[] wider = allocator.longs(size * (width + 1L));
    for (int i = 0; i < size; i++) {
      System.arraycopy(tuples, i * width, wider, i * (width + 1), width);
    }
    allocator.charge(-8L * tuples.length);
    tuples = wider;
    dropIndex();
    return width++;
  }

  /** Frees the index for good. Every tuple that is added from then on must be new. */
  void seal() {
    dropIndex();
    sealed = true;
  }

  /** Frees the grid or the slots. Adding keys makes them again. */
  private void dropIndex() {
    dropGrid();
    slots.clear();
  }

  /** Numbers the tuples in {@code words[0..width)[0..count)}. {@code hashes} is scratch space. */
  void lookUp(long[][] words, int count, boolean adding, long[] hashes, int[] numbers) {
    if (count == 0 || (size == 0 && !adding)) {
      Arrays.fill(numbers, 0, count, KeyTable.ABSENT);
      return;
    }
    if (adding) {
      tuples = allocator.grow(tuples, ((long) size + count) * width);
      if (sealed) {
        for (int i = 0; i < count; i++) {
          numbers[i] = append(words, i);
        }
        return;
      } else if (grid == null
          ? !slots.hasRoom((long) size + count)
          : !grid.locate(words, count, numbers)) {
        rebuild(words, count, numbers);
      }
    }
    if (grid == null) {
      hash(words, count, hashes);
      slots.peek(hashes, count, numbers);
      confirm(words, count, numbers);
      for (int i = 0; i < count; i++) {
        if (numbers[i] < 0) {
          numbers[i] = probe(hashes[i], words, i, adding);
        }
      }
    } else if (adding) {
      addToCells(grid.cells, words, count, numbers);
    } else {
      grid.find(words, count, numbers);
    }
  }

  /** {@code numbers} holds each tuple's cell at first. */
  private void addToCells(int[] cells, long[][] words, int count, int[] numbers) {
    for (int i = 0; i < count; i++) {
      int cell = cells[numbers[i]];
      if (cell == 0) {
        cell = append(words, i) + 1;
        cells[numbers[i]] = cell;
      }
      numbers[i] = cell - 1;
    }
  }

  private void hash(long[][] words, int count, long[] hashes) {
    Arrays.fill(hashes, 0, count, 0);
    for (int word = 0; word < width; word++) {
      long[] values = words[word];
      for (int i = 0; i < count; i++) {
        hashes[i] = Hashes.mix(hashes[i], values[i]);
      }
    }
  }

  /** Turns the wrong guesses into -1, with no branch, so that these cache misses overlap too. */
  private void confirm(long[][] words, int count, int[] numbers) {
    for (int word = 0; word < width; word++) {
      long[] values = words[word];
      for (int i = 0; i < count; i++) {
        int guess = numbers[i];
        long differs = tuples[(guess & ~(guess >> 31)) * width + word] ^ values[i];
        numbers[i] = guess | (int) ((differs | -differs) >> 63);
      }
    }
  }

  private int probe(long hash, long[][] words, int row, boolean adding) {
    int position = slots.first(hash);
    for (long slot; (slot = slots.array[position]) != 0; position = slots.after(position)) {
      if (Slots.mayHold(slot, hash) && holds(Slots.number(slot), words, row)) {
        return Slots.number(slot);
      }
    }
    if (!adding) {
      return KeyTable.ABSENT;
    }
    slots.array[position] = Slots.slot(hash, size);
    return append(words, row);
  }

  private boolean holds(int number, long[][] words, int row) {
    if (width == 1) {
      return tuples[number] == words[0][row];
    }
    for (int word = 0; word < width; word++) {
      if (tuples[number * width + word] != words[word][row]) {
        return false;
      }
    }
    return true;
  }

  private int append(long[][] words, int row) {
    if (width == 1) {
      tuples[size] = words[0][row];
    } else {
      for (int word = 0; word < width; word++) {
        tuples[size * width + word] = words[word][row];
      }
    }
    return size++;
  }

  /** Makes room for some more tuples. If it picks a grid, it leaves their cells in the array. */
  private void rebuild(long[][] words, int count, int[] cells) {
    long[] least = new long[width];
    long[] greatest = new long[width];
    for (int word = 0; word < width; word++) {
      long min = Long.MAX_VALUE;
      long max = Long.MIN_VALUE;
      for (int i = 0; i < size + count; i++) {
        long value = i < size ? tuples[i * width + word] : words[word][i - size];
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
      least[word] = min;
      greatest[word] = max;
    }
    boolean wasHashed = slots.array.length > 0;
    Grid.Box box =
        Grid.Box.around(least, greatest, grid == null ? null : grid.box, (long) size + count);
    dropGrid();
    if (box != null) {
      slots.clear();
      grid = new Grid(box, allocator);
      reinsert();
      grid.locate(words, count, cells);
    } else {
      slots.makeRoom((long) size + count);
      if (!wasHashed) {
        reinsert();
      }
    }
  }

  private void reinsert() {
    long[][] words = new long[width][];
    long[] hashes = new long[Math.min(size, REHASHED_AT_ONCE)];
    int[] cells = new int[hashes.length];
    for (int from = 0; from < size; from += hashes.length) {
      int count = Math.min(hashes.length, size - from);
      for (int word = 0; word < width; word++) {
        words[word] = words(word, from, count);
      }
      if (grid == null) {
        hash(words, count, hashes);
        for (int i = 0; i < count; i++) {
          slots.put(Slots.slot(hashes[i], from + i));
        }
      } else {
        grid.locate(words, count, cells);
        for (int i = 0; i < count; i++) {
          grid.cells[cells[i]] = from + i + 1;
        }
      }
    }
  }

  private void dropGrid() {
    if (grid != null) {
      allocator.charge(-4L * grid.cells.length);
      grid = null;
    }
  }
}
