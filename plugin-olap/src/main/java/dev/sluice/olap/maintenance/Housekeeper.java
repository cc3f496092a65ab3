package dev.sluice.olap.maintenance;

import dev.sluice.olap.catalog.Catalog;
import dev.sluice.olap.catalog.Manifest;
import dev.sluice.olap.catalog.TableStore;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Tidies a catalog in the background: compacts the tables that this connector has written to,
 * deletes files once no one reads them, and gives up idle leases. None of it can fail a statement.
 */
public final class Housekeeper implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(Housekeeper.class.getName());
  private static final long TICK_MILLIS = 1000;
  private static final long CLOSE_WAIT_SECONDS = 30;

  /** With this many runs in a tablet, the statement that wrote the last one compacts it. */
  private static final int OVERCROWDED_RUNS = 5 * CompactionPolicy.CROWDED_RUNS;

  private interface Chore {
    /** Returns whether there is nothing left to do. */
    boolean run() throws IOException;
  }

  private final Catalog catalog;
  private final long budget;
  private final ScheduledExecutorService threads;
  private final ExecutorService flushThreads;
  private final Set<TableStore> written = ConcurrentHashMap.newKeySet();
  private final Set<TableStore> unswept = ConcurrentHashMap.newKeySet();
  private final Set<TableStore> compacting = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean unlisted = new AtomicBoolean();

  /** {@code budget} is the memory that one compaction may take. */
  public Housekeeper(Catalog catalog, String name, long budget) {
    this.catalog = catalog;
    this.budget = budget;
    ThreadFactory daemons =
        task -> {
          Thread thread = new Thread(task, "sluice-olap-" + name);
          thread.setDaemon(true);
          return thread;
        };
    flushThreads =
        new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            TICK_MILLIS,
            TimeUnit.MILLISECONDS,
            new SynchronousQueue<>(),
            daemons);
    // Two threads, so that a long compaction does not hold up leases and sweeps.
    threads = new ScheduledThreadPoolExecutor(2, daemons);
    for (Runnable tick : List.<Runnable>of(this::sweepAll, this::compactAll)) {
      Future<?> unused =
          threads.scheduleWithFixedDelay(tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  /** Where writers flush their full buffers: a thread for each, while it is needed. */
  public Executor flushThreads() {
    return flushThreads;
  }

  /** Deletes the files that a table no longer needs: now, or else when their readers are done. */
  public void sweep(TableStore table) {
    if (!attempt("sweep", table::sweep)) {
      unswept.add(table);
    }
  }

  /** Likewise for the tables that were dropped or never published. */
  public void sweepUnlisted() {
    if (!attempt("sweep", catalog::sweepUnlisted)) {
      unlisted.set(true);
    }
  }

  /** Called when a statement that changed a table has let go of its snapshot. */
  public void changed(TableStore table) {
    written.add(table);
    Manifest latest = table.lastSeen();
    // A process that exits after each statement would otherwise never compact.
    if (table.takeGrownTablets().stream().anyMatch(tablet -> isOvercrowded(latest, tablet))) {
      compact(table);
    }
    if (table.takeRetiredFiles()) {
      sweep(table);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    flushThreads.shutdownNow();
    try {
      flushThreads.awaitTermination(CLOSE_WAIT_SECONDS, TimeUnit.SECONDS);
      threads.awaitTermination(CLOSE_WAIT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    sweepAll();
  }

  private static boolean isOvercrowded(Manifest manifest, Tablet tablet) {
    return manifest.segments(tablet).size() >= OVERCROWDED_RUNS
        && manifest.schema().compactsInBackground()
        && manifest.runs(tablet).stream().filter(run -> !run.get(0).isCold()).count()
            >= OVERCROWDED_RUNS;
  }

  private void sweepAll() {
    attempt(
        "drop leases",
        () -> {
          catalog.dropIdleLeases();
          catalog.segments().dropIdle();
          return true;
        });
    for (TableStore table : List.copyOf(unswept)) {
      unswept.remove(table);
      sweep(table);
    }
    if (unlisted.getAndSet(false)) {
      sweepUnlisted();
    }
  }

  private void compactAll() {
    for (TableStore table : List.copyOf(written)) {
      written.remove(table);
      compact(table);
    }
  }

  private void compact(TableStore table) {
    if (compacting.add(table)) {
      Progress progress = Progress.of(bytes -> {});
      attempt(
          "compact",
          () -> {
            if (table.lastSeen().schema().compactsInBackground()) {
              new Compaction(table, budget, progress).runWhereWorthwhile();
            }
            new IndexBackfill(table, progress).complete();
            return true;
          });
      compacting.remove(table);
      unswept.add(table);
    }
  }

  private boolean attempt(String what, Chore chore) {
    try {
      return chore.run();
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      boolean expected =
          threads.isShutdown()
              || (e instanceof SluiceException known
                  && (known.kind() == SluiceException.Kind.NOT_FOUND
                      || known.kind() == SluiceException.Kind.CANCELLED));
      LOG.log(expected ? Level.FINE : Level.WARNING, e, () -> "Cannot " + what + " now");
      return true;
    }
  }
}
