package dev.sluice.hive.format;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.FileCache;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.predicate.Predicate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A scan's context that keeps counters, warnings and memory for a test to look at. */
public final class RecordingContext implements ScanContext {
  public final List<String> warnings = new ArrayList<>();
  public final List<Predicate> runtimeFilters = new ArrayList<>();
  public final List<String> endedSpans = new ArrayList<>();
  public long memoryLimit = 256 << 20;
  public long memory;
  public long peakMemory;
  private final Map<String, Long> counters = new HashMap<>();
  private final Map<Class<?>, Object> shared = new HashMap<>();

  public long counter(String name) {
    return counters.getOrDefault(name, 0L);
  }

  /** Closes what the scan shared, as a host does after the last scanner. */
  public void endScan() {
    for (Object value : shared.values()) {
      if (value instanceof AutoCloseable closeable) {
        assertThatCode(closeable::close).doesNotThrowAnyException();
      }
    }
    shared.clear();
  }

  @Override
  public void count(String counter, long amount) {
    counters.merge(counter, amount, Long::sum);
  }

  @Override
  public MemoryAccount memory(String holder) {
    long[] held = {0};
    return bytes -> {
      if (memory + bytes - held[0] > memoryLimit) {
        throw new SluiceException(
            SluiceException.Kind.LIMIT_EXCEEDED, holder + " is out of memory");
      }
      memory += bytes - held[0];
      held[0] = bytes;
      peakMemory = Math.max(peakMemory, memory);
    };
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }

  @Override
  public List<Predicate> runtimeFilters() {
    return runtimeFilters;
  }

  @Override
  public <T> T shared(Class<T> type, Supplier<? extends T> factory) {
    return type.cast(shared.computeIfAbsent(type, key -> factory.get()));
  }

  @Override
  public int parallelism() {
    return 1;
  }

  @Override
  public FileCache fileCache() {
    return (key, source, position, into, offset, length) ->
        source.read(position, into, offset, length);
  }

  @Override
  public String user() {
    return "test";
  }

  @Override
  public PropertyValues settings() {
    return PropertyValues.DEFAULTS;
  }

  @Override
  public Span span(String name) {
    return () -> endedSpans.add(name);
  }
}
