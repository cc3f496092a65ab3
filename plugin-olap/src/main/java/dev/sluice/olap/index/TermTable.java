package dev.sluice.olap.index;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Numbers the distinct terms of an index as they arrive, from 0. */
final class TermTable {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private byte[][] terms = new byte[16][];
  // A term's hash in the high half and its number plus one in the low half, or 0.
  private long[] slots = new long[32];
  private int size;
  private long termBytes;

  int add(byte[] bytes, int from, int to) {
    int hash = hash(bytes, from, to);
    int slot = hash & (slots.length - 1);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      if ((int) (slots[slot] >> Integer.SIZE) == hash) {
        int id = (int) slots[slot] - 1;
        if (Arrays.equals(terms[id], 0, terms[id].length, bytes, from, to)) {
          return id;
        }
      }
    }
    terms[size++] = Arrays.copyOfRange(bytes, from, to);
    termBytes += to - from;
    slots[slot] = (long) hash << Integer.SIZE | size;
    if (size == terms.length) {
      grow();
    }
    return size - 1;
  }

  int size() {
    return size;
  }

  byte[] term(int id) {
    return terms[id];
  }

  /** The terms' numbers in the order of their bytes. */
  int[] sorted() {
    return IntStream.range(0, size)
        .boxed()
        .sorted((a, b) -> Arrays.compareUnsigned(terms[a], terms[b]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  long retainedBytes() {
    return termBytes + 20L * size + 20L * terms.length;
  }

  private void grow() {
    terms = Arrays.copyOf(terms, 2 * size);
    long[] old = slots;
    slots = new long[4 * size];
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >> Integer.SIZE) & (slots.length - 1);
        while (slots[slot] != 0) {
          slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
      }
    }
  }

  private static int hash(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      hash = (hash ^ (long) LONGS.get(bytes, at)) * MIX;
      hash ^= hash >>> 29;
    }
    long tail = 0;
    for (; at < to; at++) {
      tail = tail << Byte.SIZE | (bytes[at] & 0xFF);
    }
    hash = (hash ^ tail) * MIX;
    return (int) (((hash ^ (hash >>> 32)) * MIX) >>> Integer.SIZE);
  }
}
