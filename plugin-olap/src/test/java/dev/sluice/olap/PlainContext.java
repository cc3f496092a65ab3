package dev.sluice.olap;

import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.FileCache;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.predicate.Predicate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The least that a host could lend a scan. It records the counters. */
public class PlainContext implements ScanContext {
  public final Map<String, Long> counters = new HashMap<>();
  public PropertyValues settings = PropertyValues.DEFAULTS;

  @Override
  public String user() {
    return "test";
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
  public void warn(String message) {
    throw new AssertionError(message);
  }

  @Override
  public int parallelism() {
    return 1;
  }

  @Override
  public List<Predicate> runtimeFilters() {
    return List.of();
  }

  @Override
  public FileCache fileCache() {
    throw new AssertionError("No file is remote");
  }

  @Override
  public <T> T shared(Class<T> type, Supplier<? extends T> factory) {
    return factory.get();
  }
}
