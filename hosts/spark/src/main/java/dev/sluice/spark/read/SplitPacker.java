package dev.sluice.spark.read;

import dev.sluice.spi.scan.Split;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Packs consecutive splits into tasks of about equal size. */
final class SplitPacker {
  /** Opening a split costs about as much as reading this many bytes. */
  private static final long OPEN_BYTES = 64 << 10;

  /** What a split of unknown size counts as. */
  private static final long UNKNOWN_BYTES = 4 << 20;

  private static final int PREFERRED_HOSTS = 3;

  /** The encoded splits of one task, and the hosts that hold most of their data. */
  record Task(List<byte[]> splits, List<String> hosts) implements Serializable {}

  private record Item(byte[] encoded, long cost, List<String> hosts) {}

  private final List<Item> items = new ArrayList<>();
  private long total;

  void add(Split split) throws IOException {
    long cost = split.sizeBytes() > 0 ? split.sizeBytes() + OPEN_BYTES : UNKNOWN_BYTES;
    items.add(new Item(split.encode(), cost, split.preferredHosts()));
    total += cost;
  }

  /**
   * About {@code parallelism} tasks, or a multiple of that if they would pass {@code mostBytes}.
   * There is always one, since a count of no rows still needs its row.
   */
  List<Task> pack(int parallelism, long mostBytes) {
    double tasks = parallelism * Math.max(1, Math.ceil((double) total / mostBytes / parallelism));
    Map<Long, List<Item>> byTask = new TreeMap<>();
    long before = 0;
    for (Item item : items) {
      long task = (long) ((before + item.cost() / 2.0) / (double) total * tasks);
      byTask.computeIfAbsent(task, key -> new ArrayList<>()).add(item);
      before += item.cost();
    }
    return items.isEmpty()
        ? List.of(task(items))
        : byTask.values().stream().map(SplitPacker::task).toList();
  }

  private static Task task(List<Item> items) {
    Map<String, Long> bytesByHost = new HashMap<>();
    items.forEach(
        item -> item.hosts().forEach(host -> bytesByHost.merge(host, item.cost(), Long::sum)));
    return new Task(
        items.stream().map(Item::encoded).toList(),
        bytesByHost.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .limit(PREFERRED_HOSTS)
            .map(Map.Entry::getKey)
            .toList());
  }
}
