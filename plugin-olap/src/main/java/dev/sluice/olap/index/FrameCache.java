package dev.sluice.olap.index;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import org.jspecify.annotations.Nullable;

/** Decoded frames of indexes, bounded in bytes. They are shared, so no one may change them. */
final class FrameCache {
  private final long maxBytes;
  // Made at the first use, to keep the library out of the start of a process that uses no index.
  private volatile @Nullable Cache<Key, Entry> entries;

  /** A frame, as decoded into a class. */
  record Key(Object index, long position, Class<?> type) {}

  private record Entry(Object value, int bytes) {}

  FrameCache(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  @Nullable Object get(Key key) {
    Entry entry = entries().getIfPresent(key);
    return entry == null ? null : entry.value();
  }

  void put(Key key, Object value, long bytes) {
    entries().put(key, new Entry(value, (int) Math.min(Integer.MAX_VALUE, bytes + 128)));
  }

  private Cache<Key, Entry> entries() {
    Cache<Key, Entry> made = entries;
    if (made == null) {
      // Two threads may both make one, which loses a few entries and no more.
      made =
          Caffeine.newBuilder()
              .executor(Runnable::run)
              .maximumWeight(maxBytes)
              .<Key, Entry>weigher((key, entry) -> entry.bytes())
              .build();
      entries = made;
    }
    return made;
  }
}
