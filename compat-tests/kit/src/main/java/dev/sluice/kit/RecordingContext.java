package dev.sluice.kit;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.FileCache;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.predicate.Predicate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The plainest context that a host could lend. It keeps the counters for the kit to read. */
final class RecordingContext implements ScanContext {
  private final PropertyValues settings;
  private final Map<String, Long> counters = new ConcurrentHashMap<>();
  private final Map<Class<?>, Object> shared = new LinkedHashMap<>();
  private volatile List<Predicate> runtimeFilters = List.of();

  RecordingContext(PropertyValues settings) {
    this.settings = settings;
  }

  long counter(String name) {
    return counters.getOrDefault(name, 0L);
  }

  void publish(List<Predicate> filters) {
    runtimeFilters = List.copyOf(filters);
  }

  synchronized void closeShared() {
    for (Object value : shared.values()) {
      try {
        if (value instanceof AutoCloseable closeable) {
          closeable.close();
        }
      } catch (Exception e) {
        throw SluiceException.wrap("Cannot close the shared state of a scan", e);
      }
    }
  }

  @Override
  public String user() {
    return "conformance";
  }

  @Override
  public PropertyValues settings() {
    return settings;
  }

  @Override
  public void count(String counter, long amount) {
    counters.merge(counter, amount, Long::sum);
  }

  @Override
  public MemoryAccount memory(String holder) {
    return bytes -> {};
  }

  @Override
  public Span span(String name) {
    return () -> {};
  }

  @Override
  public void warn(String message) {}

  @Override
  public int parallelism() {
    return 4;
  }

  @Override
  public List<Predicate> runtimeFilters() {
    return runtimeFilters;
  }

  @Override
  public FileCache fileCache() {
    return (file, source, position, into, offset, length) ->
        source.read(position, into, offset, length);
  }

  @Override
  public synchronized <T> T shared(Class<T> type, Supplier<? extends T> factory) {
    Object value = shared.get(type);
    if (value == null) {
      value = factory.get();
      shared.put(type, value);
    }
    return type.cast(value);
  }
}
