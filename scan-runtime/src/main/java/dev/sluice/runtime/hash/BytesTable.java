package dev.sluice.runtime.hash;

import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;

/** Keys of one string or binary column, stored end to end. */
final class BytesTable extends KeyTable {
  private final Type type;
  private final Allocator allocator;
  private final Slots slots;
  private byte[] data = {};
  private int[] offsets = {0};
  private int size;
  private int nullNumber = ABSENT;
  private boolean sealed;

  BytesTable(Type type, Allocator allocator) {
    super(1);
    this.type = type;
    this.allocator = allocator;
    slots = new Slots(allocator);
    slots.makeRoom(1);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Vector keys(int column, int from, int count) {
    boolean[] nulls = null;
    if (nullNumber >= from && nullNumber < from + count) {
      nulls = new boolean[count];
      nulls[nullNumber - from] = true;
    }
    int[] starts = Arrays.copyOfRange(offsets, from, from + count);
    int[] ends = Arrays.copyOfRange(offsets, from + 1, from + count + 1);
    return new BytesVector(type, count, data, starts, ends, nulls);
  }

  @Override
  public void seal() {
    slots.clear();
    sealed = true;
  }

  @Override
  Lookup rowLookup(boolean adding) {
    return new Lookup() {
      private long[] hashes = {};
      private int[] numbers = {};

      @Override
      public int[] numbers(List<Vector> keys, int count) {
        if (numbers.length < count) {
          hashes = new long[count];
          numbers = new int[count];
        }
        lookUp((BytesVector) keys.get(0).flatten(), adding, hashes, numbers);
        return numbers;
      }
    };
  }

  private void lookUp(BytesVector keys, boolean adding, long[] hashes, int[] numbers) {
    int count = keys.size();
    byte[] bytes = keys.data();
    int[] starts = keys.starts();
    int[] ends = keys.ends();
    if (!sealed) {
      slots.makeRoom(adding ? (long) size + count : 0);
      for (int i = 0; i < count; i++) {
        hashes[i] = Hashes.of(bytes, starts[i], ends[i]);
      }
      slots.peek(hashes, count, numbers);
    }
    for (int i = 0; i < count; i++) {
      if (!keys.isNull(i)) {
        numbers[i] =
            sealed
                ? append(bytes, starts[i], ends[i])
                : probe(hashes[i], bytes, starts[i], ends[i], adding);
      } else {
        if (adding && nullNumber == ABSENT) {
          nullNumber = append(bytes, 0, 0);
        }
        numbers[i] = nullNumber;
      }
    }
  }

  private int probe(long hash, byte[] bytes, int from, int to, boolean adding) {
    int position = slots.first(hash);
    for (long slot; (slot = slots.array[position]) != 0; position = slots.after(position)) {
      int number = Slots.number(slot);
      if (Slots.mayHold(slot, hash)
          && Arrays.equals(data, offsets[number], offsets[number + 1], bytes, from, to)) {
        return number;
      }
    }
    if (!adding) {
      return ABSENT;
    }
    slots.array[position] = Slots.slot(hash, size);
    return append(bytes, from, to);
  }

  private int append(byte[] bytes, int from, int to) {
    int used = offsets[size];
    if (to - from > data.length - used || size + 2 > offsets.length) {
      data = allocator.grow(data, (long) used + to - from);
      offsets = allocator.grow(offsets, size + 2L);
    }
    System.arraycopy(bytes, from, data, used, to - from);
    offsets[size + 1] = used + to - from;
    return size++;
  }
}
