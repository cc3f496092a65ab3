package dev.sluice.runtime.scan;

import dev.sluice.runtime.profile.Profile;
import dev.sluice.runtime.profile.Trace;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.FileCache;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the runtime lends to a connector for one scan. */
final class ScanEnvironment implements ScanContext, AutoCloseable {
  final Profile profile;
  final Trace trace;

  /** The runtime filters that the host does not check again. Filled before the scan starts. */
  final List<Predicate> required = new ArrayList<>();

  private final Execution execution;
  private final Map<Class<?>, Object> shared = new LinkedHashMap<>();
  private volatile List<Predicate> runtimeFilters = List.of();

  ScanEnvironment(Execution execution, TableName table) {
    this.execution = execution;
    profile = execution.profile().child("Scan " + table);
    ScanCounters.ALWAYS.forEach(counter -> profile.add(counter, 0));
    trace = execution.trace.child("sluice.scan");
  }

  synchronized void addRuntimeFilters(List<Predicate> arrived) {
    runtimeFilters = Stream.concat(runtimeFilters.stream(), arrived.stream()).toList();
  }

  @Override
  public String user() {
    return execution.user();
  }

  @Override
  public PropertyValues settings() {
    return execution.settings();
  }

  @Override
  public void count(String counter, long amount) {
    profile.add(counter, amount);
  }

  @Override
  public MemoryAccount memory(String holder) {
    return execution.memory(holder);
  }

  @Override
  public Span span(String name) {
    return trace.enter(name);
  }

  @Override
  public void warn(String message) {
    execution.warn(message);
  }

  @Override
  public int parallelism() {
    int limit = settings().get(RuntimeSettings.CPU_RESOURCE_LIMIT);
    return limit > 0 ? Math.min(limit, execution.cores()) : execution.cores();
  }

  @Override
  public List<Predicate> runtimeFilters() {
    return runtimeFilters;
  }

  @Override
  public FileCache fileCache() {
    return execution.runtime.fileCache.lendTo(
        this, settings().get(RuntimeSettings.ENABLE_FILE_CACHE));
  }

  @Override
  public <T> T shared(Class<T> type, Supplier<? extends T> factory) {
    synchronized (shared) {
      // Not computeIfAbsent: a factory may ask for other shared state.
      Object value = shared.get(type);
      if (value == null) {
        value = factory.get();
        shared.put(type, value);
      }
      return type.cast(value);
    }
  }

  /**
   * Closes the shared state. The scan's answer is settled by now, so a failure is only a warning.
   */
  @Override
  public void close() {
    List<Object> values;
    synchronized (shared) {
      values = List.copyOf(shared.values());
      shared.clear();
    }
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    for (Object value : values) {
      try {
        if (value instanceof AutoCloseable closeable) {
          // This call into a plugin passes none of the loader's wrappers.
          thread.setContextClassLoader(value.getClass().getClassLoader());
          closeable.close();
        }
      } catch (Throwable e) {
        warn("A connector failed to free the state of " + profile.name() + ": " + e);
      } finally {
        thread.setContextClassLoader(own);
      }
    }
    trace.end();
  }
}
