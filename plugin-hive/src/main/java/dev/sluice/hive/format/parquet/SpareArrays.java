package dev.sluice.hive.format.parquet;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Passes the page arrays of a scan's finished splits to its next ones, column by column, since a
 * column's pages have much the same size throughout. Safe for any thread.
 */
final class SpareArrays {
  /** A column's arrays for its pages as they are stored, and decompressed. */
  record Pair(byte[] stored, byte[] decompressed) {}

  private static final Pair EMPTY = new Pair(new byte[0], new byte[0]);

  private final Map<Integer, Queue<Pair>> byLeaf = new ConcurrentHashMap<>();

  Pair take(int leaf) {
    Pair spare = queue(leaf).poll();
    return spare == null ? EMPTY : spare;
  }

  void give(int leaf, Pair arrays) {
    queue(leaf).add(arrays);
  }

  private Queue<Pair> queue(int leaf) {
    return byLeaf.computeIfAbsent(leaf, absent -> new ConcurrentLinkedQueue<>());
  }
}
