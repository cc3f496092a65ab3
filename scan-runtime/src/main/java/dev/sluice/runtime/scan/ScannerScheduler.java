package dev.sluice.runtime.scan;

import dev.sluice.runtime.worker.WorkerPool;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import java.util.List;

/** The three pools on which scanners take short turns, and the choice of one for a scan. */
final class ScannerScheduler implements AutoCloseable {
  /** Below this, a LIMIT with no predicate is likely to be met by the first split. */
  private static final long SMALL_LIMIT = 1024;

  /** Reads across a network mostly wait, so a core keeps this many of them going. */
  private static final int REMOTE_LANES_PER_CORE = 8;

  /** Where a scan runs, and in how many lanes at most. */
  record Placement(WorkerPool pool, int lanes) {}

  private final int cores;
  private final WorkerPool local;
  private final WorkerPool remote;
  private final WorkerPool limited;

  ScannerScheduler(int cores) {
    this.cores = cores;
    local = new WorkerPool("local", cores);
    remote = new WorkerPool("remote", 2 * REMOTE_LANES_PER_CORE * cores);
    limited = new WorkerPool("limited", Math.max(4, cores));
  }

  Placement place(ScanRequest request, Scan.Locality locality, PropertyValues settings) {
    int cpuLimit = settings.get(RuntimeSettings.CPU_RESOURCE_LIMIT);
    if (request.limit() < SMALL_LIMIT && request.conjuncts().isEmpty()) {
      return new Placement(limited, 1);
    } else if (cpuLimit > 0) {
      return new Placement(limited, Math.min(cpuLimit, limited.size()));
    }
    return switch (locality) {
      case LOCAL -> new Placement(local, cores);
      case FILES -> new Placement(remote, cores);
      case REMOTE -> new Placement(remote, REMOTE_LANES_PER_CORE * cores);
    };
  }

  WorkerPool local() {
    return local;
  }

  List<WorkerPool> pools() {
    return List.of(local, remote, limited);
  }

  @Override
  public void close() {
    pools().forEach(WorkerPool::close);
  }
}
