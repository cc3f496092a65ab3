package dev.sluice.hive.read;

import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.FileCache;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.predicate.Predicate;
import java.util.List;
import java.util.function.Supplier;

/**
 * A scan's context for a read that serves it but is not of its rows, such as one of deletes or of a
 * row count. The scan's runtime filters must not skip anything there.
 */
public record SideRead(ScanContext scan) implements ScanContext {
  @Override
  public List<Predicate> runtimeFilters() {
    return List.of();
  }

  @Override
  public int parallelism() {
    return scan.parallelism();
  }

  @Override
  public FileCache fileCache() {
    return scan.fileCache();
  }

  @Override
  public <T> T shared(Class<T> type, Supplier<? extends T> factory) {
    return scan.shared(type, factory);
  }

  @Override
  public String user() {
    return scan.user();
  }

  @Override
  public PropertyValues settings() {
    return scan.settings();
  }

  @Override
  public void count(String counter, long amount) {
    scan.count(counter, amount);
  }

  @Override
  public MemoryAccount memory(String holder) {
    return scan.memory(holder);
  }

  @Override
  public Span span(String name) {
    return scan.span(name);
  }

  @Override
  public void warn(String message) {
    scan.warn(message);
  }
}
