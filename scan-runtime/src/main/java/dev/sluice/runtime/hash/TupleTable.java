package dev.sluice.runtime.hash;

import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Keys of any columns, as tuples of their codes. A column gains a second word, its NULL flag, only
 * when its first NULL is added.
 */
final class TupleTable extends KeyTable {
  private final List<KeyCodes> columns;
  private final WordTable tuples;

  /** Each column's flag word, or 0 if it has none. */
  private final int[] flagWords;

  /** The code that a column's NULLs take: one that it has anyway, to keep its range narrow. */
  private final long[] fillers;

  TupleTable(List<Type> types, Allocator allocator) {
    super(types.size());
    columns = types.stream().map(type -> new KeyCodes(type, allocator)).toList();
    tuples = new WordTable(types.size(), allocator);
    flagWords = new int[types.size()];
    fillers = new long[types.size()];
  }

  @Override
  public int size() {
    return tuples.size();
  }

  @Override
  public Vector keys(int column, int from, int count) {
    boolean[] nulls = null;
    if (flagWords[column] != 0) {
      long[] flags = tuples.words(flagWords[column], from, count);
      nulls = new boolean[count];
      for (int i = 0; i < count; i++) {
        nulls[i] = flags[i] != 0;
      }
    }
    return columns.get(column).decode(tuples.words(column, from, count), nulls);
  }

  @Override
  public void seal() {
    tuples.seal();
  }

  @Override
  Lookup rowLookup(boolean adding) {
    return new TupleLookup(adding);
  }

  private final class TupleLookup implements Lookup {
    private final boolean adding;
    private final List<KeyCodes.Encoder> encoders;
    private final long[][] buffers = new long[2 * columns.size()][0];
    private long[] hashes = {};
    private int[] numbers = {};

    TupleLookup(boolean adding) {
      this.adding = adding;
      encoders = columns.stream().map(column -> column.new Encoder(adding)).toList();
    }

    @Override
    public int[] numbers(List<Vector> keys, int count) {
      if (numbers.length < count) {
        hashes = new long[count];
        numbers = new int[count];
      }
      long[][] words = new long[buffers.length][];
      List<boolean[]> unmatched = new ArrayList<>(0);
      for (int column = 0; column < keys.size(); column++) {
        LongVector codes = encoders.get(column).encode(keys.get(column));
        boolean[] nulls = codes.nulls();
        if (nulls != null && flagWords[column] == 0) {
          if (adding) {
            addFlagIfNeeded(column, codes);
          } else {
            unmatched.add(nulls);
          }
        }
        words[column] = codes.values();
        if (flagWords[column] != 0) {
          splitNulls(column, codes, words);
        }
      }
      tuples.lookUp(words, count, adding, hashes, numbers);
      for (boolean[] nulls : unmatched) {
        for (int i = 0; i < count; i++) {
          numbers[i] = nulls[i] ? ABSENT : numbers[i];
        }
      }
      return numbers;
    }

    private void addFlagIfNeeded(int column, LongVector codes) {
      boolean anyNull = false;
      for (int i = 0; i < codes.size(); i++) {
        if (codes.isNull(i)) {
          anyNull = true;
        } else {
          fillers[column] = codes.values()[i];
        }
      }
      if (anyNull) {
        flagWords[column] = tuples.addWord();
      }
    }

    private void splitNulls(int column, LongVector codes, long[][] words) {
      long[] values = buffer(column, codes.size());
      long[] flags = buffer(flagWords[column], codes.size());
      for (int i = 0; i < codes.size(); i++) {
        boolean isNull = codes.isNull(i);
        values[i] = isNull ? fillers[column] : codes.values()[i];
        flags[i] = isNull ? 1 : 0;
      }
      words[column] = values;
      words[flagWords[column]] = flags;
    }

    private long[] buffer(int word, int count) {
      if (buffers[word].length < count) {
        buffers[word] = new long[count];
      }
      return buffers[word];
    }
  }
}
