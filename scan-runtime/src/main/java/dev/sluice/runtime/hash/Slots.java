package dev.sluice.runtime.hash;

import dev.sluice.runtime.memory.Allocator;

/**
 * The open-addressed array of a hash table, at most half full. A slot is 0, or holds the high half
 * of a key's hash beside its number plus one. So most mismatches never touch a key, and growing
 * needs no keys at all.
 */
final class Slots {
  private static final long TAG = 0xFFFFFFFF00000000L;

  private final Allocator allocator;
  long[] array = {};
  private int shift;

  Slots(Allocator allocator) {
    this.allocator = allocator;
  }

  static long slot(long hash, int number) {
    return (hash & TAG) | (number + 1L);
  }

  static boolean mayHold(long slot, long hash) {
    return ((slot ^ hash) & TAG) == 0;
  }

  static int number(long slot) {
    return (int) slot - 1;
  }

  int first(long hash) {
    return (int) (hash >>> shift);
  }

  int after(int position) {
    return (position + 1) & (array.length - 1);
  }

  boolean hasRoom(long keys) {
    return 2 * keys <= array.length;
  }

  void makeRoom(long keys) {
    if (hasRoom(keys)) {
      return;
    }
    long[] old = array;
    array = allocator.longs(Long.highestOneBit(4 * Math.max(keys, 8) - 1));
    shift = Long.numberOfLeadingZeros(array.length - 1L);
    for (long slot : old) {
      if (slot != 0) {
        put(slot);
      }
    }
    allocator.charge(-8L * old.length);
  }

  /** Adds the slot of a key that is not here yet. */
  void put(long slot) {
    int position = first(slot);
    while (array[position] != 0) {
      position = after(position);
    }
    array[position] = slot;
  }

  /**
   * Guesses each key's number from its first slot, or gives -1. No read waits for another, so the
   * cache misses of a large table overlap here instead of stalling the probes one by one.
   */
  void peek(long[] hashes, int count, int[] numbers) {
    long[] slots = array;
    for (int i = 0; i < count; i++) {
      long slot = slots[first(hashes[i])];
      numbers[i] = number(slot) | (int) (-((slot ^ hashes[i]) >>> 32) >> 63);
    }
  }

  void clear() {
    allocator.charge(-8L * array.length);
    array = new long[0];
  }
}
