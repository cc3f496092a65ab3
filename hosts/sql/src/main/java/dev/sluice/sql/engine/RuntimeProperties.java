package dev.sluice.sql.engine;

import dev.sluice.runtime.cache.CacheOptions;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import java.util.List;

/** The sizes of pools and caches, which are fixed when a session starts. */
public final class RuntimeProperties {
  private static final Property<Integer> BACKENDS =
      Property.integer("backends", "The queues that a scan's splits are dealt to.", 1, 1024);
  private static final Property<Integer> SPLIT_WORKERS =
      Property.integer("split_workers", "The threads that list splits.", 1, 1024);

  public static final List<Property<?>> ALL =
      List.of(BACKENDS, SPLIT_WORKERS, CacheOptions.FOLDER, CacheOptions.SIZE);

  private RuntimeProperties() {}

  static ScanRuntime.Options apply(ScanRuntime.Options options, PropertyValues values) {
    return options
        .withBackends(values.find(BACKENDS).orElse(options.backends().size()))
        .withSplitWorkers(values.find(SPLIT_WORKERS).orElse(options.splitWorkers()))
        .withFileCache(options.fileCache().with(values));
  }
}
