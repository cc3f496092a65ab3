package dev.sluice.runtime.scan;

import dev.sluice.spi.config.Property;
import java.util.List;

/** The session settings that the scan runtime reads. */
public final class RuntimeSettings {
  public static final Property<Boolean> ENABLE_STREAMING_SPLITS =
      Property.bool("enable_streaming_splits", "False plans every split before the scan starts.")
          .withDefault(true);
  public static final Property<Integer> SPLIT_BATCH_SIZE =
      Property.integer(
              "split_batch_size",
              "Splits that a connector is asked for at a time.",
              1,
              Integer.MAX_VALUE)
          .withDefault(128);
  public static final Property<Integer> SPLIT_QUEUE_CAPACITY =
      Property.integer(
              "split_queue_capacity",
              "Batches of splits that may wait per backend.",
              1,
              Integer.MAX_VALUE)
          .withDefault(32);
  public static final Property<Integer> CPU_RESOURCE_LIMIT =
      Property.integer(
              "cpu_resource_limit",
              "Above 0: at most this many scanners per scan, on the limited pool.",
              0,
              Integer.MAX_VALUE)
          .withDefault(0);
  public static final Property<Long> EXEC_MEM_LIMIT =
      Property.size(
              "exec_mem_limit", "Bytes that one statement may hold; 0 means half of the heap.")
          .withDefault(0L);
  public static final Property<Integer> QUERY_TIMEOUT =
      Property.integer(
              "query_timeout",
              "Seconds that one statement may take; 0 means no limit.",
              0,
              Integer.MAX_VALUE)
          .withDefault(0);
  public static final Property<Boolean> ENABLE_RUNTIME_FILTER =
      Property.bool(
              "enable_runtime_filter",
              "Lets a join's build side filter the scan of its other side.")
          .withDefault(true);
  public static final Property<Integer> RUNTIME_FILTER_WAIT_TIME_MS =
      Property.integer(
              "runtime_filter_wait_time_ms",
              "How long a scan waits for runtime filters before it starts.",
              0,
              Integer.MAX_VALUE)
          .withDefault(1000);
  public static final Property<Boolean> ENABLE_FILE_CACHE =
      Property.bool("enable_file_cache", "Keeps blocks of remote files on the local disk.")
          .withDefault(true);

  /** All of the above, for a host to declare. */
  public static final List<Property<?>> ALL =
      List.of(
          ENABLE_STREAMING_SPLITS,
          SPLIT_BATCH_SIZE,
          SPLIT_QUEUE_CAPACITY,
          CPU_RESOURCE_LIMIT,
          EXEC_MEM_LIMIT,
          QUERY_TIMEOUT,
          ENABLE_RUNTIME_FILTER,
          RUNTIME_FILTER_WAIT_TIME_MS,
          ENABLE_FILE_CACHE);

  private RuntimeSettings() {}
}
