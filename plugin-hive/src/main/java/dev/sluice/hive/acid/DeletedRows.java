package dev.sluice.hive.acid;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/** The ids of the deleted rows of one bucket. It is filled by one thread, then read by any. */
public final class DeletedRows {
  private static final long[] NONE = {};
  private static final int GROUP_BYTES = 128;

  private final Map<Group, LongStream.Builder> growing = new HashMap<>();
  private final Map<Group, long[]> sorted = new HashMap<>();
  private long count;

  DeletedRows() {}

  void add(long writeId, long bucket, long rowId) {
    growing.computeIfAbsent(new Group(writeId, bucket), unused -> LongStream.builder()).add(rowId);
    count++;
  }

  void finish() {
    growing.forEach((group, ids) -> sorted.put(group, ids.build().sorted().toArray()));
    growing.clear();
  }

  /** The deleted row ids of one original write and encoded bucket, in order. */
  long[] of(long writeId, long bucket) {
    return sorted.getOrDefault(new Group(writeId, bucket), NONE);
  }

  long retainedBytes() {
    return Long.BYTES * count + (long) GROUP_BYTES * (growing.size() + sorted.size());
  }

  private record Group(long writeId, long bucket) {}
}
