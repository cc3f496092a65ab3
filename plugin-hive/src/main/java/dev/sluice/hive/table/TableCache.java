package dev.sluice.hive.table;

import dev.sluice.hive.metastore.Metastore;
import dev.sluice.spi.table.TableName;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Tables that were found, for a short time. Misses and errors are never kept. Safe for any thread.
 *
 * <p>A lookup that overlaps an invalidation is not kept either, since it may have seen the table as
 * it was before the change.
 */
public final class TableCache {
  private static final int CAPACITY = 10_000;

  private final Clock clock;
  private final long lifeMillis;
  private final Map<TableName, Found> tables = new ConcurrentHashMap<>();
  private final AtomicLong invalidations = new AtomicLong();

  public TableCache(Clock clock, Duration life) {
    this.clock = clock;
    this.lifeMillis = life.toMillis();
  }

  public Optional<KnownTable> get(TableName name, Metastore metastore) throws IOException {
    long now = clock.millis();
    Found cached = tables.get(name);
    if (cached != null && now >= cached.askedAt() && now - cached.askedAt() < lifeMillis) {
      return Optional.of(cached.table());
    }
    long before = invalidations.get();
    Optional<KnownTable> table = metastore.table(name).map(KnownTable::new);
    table.ifPresent(found -> keep(name, new Found(found, now), before));
    return table;
  }

  public synchronized void invalidate(TableName name) {
    invalidations.incrementAndGet();
    tables.remove(name);
  }

  private synchronized void keep(TableName name, Found found, long before) {
    if (tables.size() >= CAPACITY) {
      // Entries live for seconds, so nothing finer than starting again pays.
      tables.clear();
    }
    if (invalidations.get() == before) {
      tables.put(name, found);
    }
  }

  private record Found(KnownTable table, long askedAt) {}
}
