package dev.sluice.runtime.scan;

import dev.sluice.runtime.cache.BlockCache;
import dev.sluice.runtime.cache.CacheOptions;
import dev.sluice.runtime.memory.MemoryPool;
import dev.sluice.runtime.profile.Gauges;
import dev.sluice.runtime.worker.WorkerPool;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Tracer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.stream.IntStream;

/**
 * The pools and memory that all scans of a host share. Make one, and {@link #begin} each statement.
 */
public final class ScanRuntime implements AutoCloseable {
  /**
   * The sizes of a runtime.
   *
   * @param backends the names of the consumers that each scan's splits are dealt to
   * @param splitWorkers the threads that list splits
   * @param cores the scanners that one scan of local data runs at once
   */
  public record Options(
      List<String> backends,
      int splitWorkers,
      int cores,
      OpenTelemetry telemetry,
      CacheOptions fileCache) {
    public Options {
      backends = List.copyOf(backends);
      if (backends.isEmpty() || splitWorkers < 1 || cores < 1) {
        throw SluiceException.userError(
            "backends, split_workers and cores must each be 1 or more.");
      }
    }

    /** One backend, threads to suit the machine, and the global OpenTelemetry if there is one. */
    public static Options defaults() {
      int cores = Runtime.getRuntime().availableProcessors();
      return new Options(
          List.of("backend-0"),
          Math.max(4, cores),
          cores,
          GlobalOpenTelemetry.getOrNoop(),
          CacheOptions.fromEnvironment(System.getenv()));
    }

    public Options withBackends(int count) {
      return new Options(
          IntStream.range(0, count).mapToObj(i -> "backend-" + i).toList(),
          splitWorkers,
          cores,
          telemetry,
          fileCache);
    }

    public Options withSplitWorkers(int count) {
      return new Options(backends, count, cores, telemetry, fileCache);
    }

    public Options withCores(int count) {
      return new Options(backends, splitWorkers, count, telemetry, fileCache);
    }

    public Options withTelemetry(OpenTelemetry value) {
      return new Options(backends, splitWorkers, cores, value, fileCache);
    }

    public Options withFileCache(CacheOptions value) {
      return new Options(backends, splitWorkers, cores, telemetry, value);
    }
  }

  final Options options;
  final ScannerScheduler scheduler;
  final WorkerPool splitWorkers;
  final MemoryPool memory = new MemoryPool(Runtime.getRuntime().maxMemory() / 10 * 7);
  final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, WorkerPool.daemons("timer"));
  final Tracer tracer;
  final BlockCache fileCache;
  private final Gauges gauges;

  public ScanRuntime(Options options) {
    this.options = options;
    fileCache = new BlockCache(options.fileCache());
    scheduler = new ScannerScheduler(options.cores());
    splitWorkers = new WorkerPool("splits", options.splitWorkers());
    timer.setRemoveOnCancelPolicy(true);
    tracer = options.telemetry().getTracer(Gauges.SCOPE);
    List<WorkerPool> pools = new ArrayList<>(scheduler.pools());
    pools.add(splitWorkers);
    gauges = new Gauges(options.telemetry(), pools, memory);
  }

  public Options options() {
    return options;
  }

  /**
   * Starts a statement.
   *
   * @param settings values for {@link RuntimeSettings} and for the connectors' own settings
   */
  public Execution begin(String user, PropertyValues settings) {
    return Execution.start(this, user, settings);
  }

  /** Ends the threads. Scans that still run fail. */
  @Override
  public void close() {
    gauges.close();
    scheduler.close();
    splitWorkers.close();
    timer.shutdownNow();
  }
}
