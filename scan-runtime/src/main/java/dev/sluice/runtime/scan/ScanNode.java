package dev.sluice.runtime.scan;

import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.runtime.profile.Profile;
import dev.sluice.runtime.split.SplitAssignment;
import dev.sluice.runtime.split.SplitOptions;
import dev.sluice.runtime.worker.TaskGroup;
import dev.sluice.runtime.worker.WorkerPool;
import dev.sluice.spi.Connector;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One scan of one table, for any connector. It pushes the request down, checks the conjuncts that
 * the connector does not guarantee, runs the host's stages beside the scanners, and enforces the
 * limit. Rows come in no particular order.
 *
 * <p>One thread sets it up and calls {@link #next()}. Any thread may close it.
 */
public final class ScanNode implements AutoCloseable {
  private static final long QUEUE_BYTES = 8 << 20;

  private final Execution execution;
  private final Connector connector;
  private final ScanRequest request;
  private final ScanEnvironment environment;
  private final ScanPlan plan;
  private final TaskGroup tasks = new TaskGroup();
  private final List<Stage> stages = new CopyOnWriteArrayList<>();
  private final List<CompletableFuture<?>> awaitedFilters = new ArrayList<>();
  private final CompletableFuture<SluiceException> stopped = new CompletableFuture<>();
  private boolean limited;
  private @Nullable SplitAssignment splits;
  private @Nullable ScannerContext running;
  private boolean exhausted;
  private boolean closed;

  ScanNode(Execution execution, Connector connector, Table table, ScanRequest request) {
    this.execution = execution;
    this.connector = connector;
    this.request = request;
    this.environment = new ScanEnvironment(execution, request.table());
    try {
      plan = ScanPlan.of(table, request, environment);
    } catch (IOException | RuntimeException e) {
      environment.close();
      throw SluiceException.wrap("Cannot plan the scan of " + request.table(), e);
    }
    if (request.limit() != ScanRequest.NO_LIMIT) {
      limitOutput(request.limit());
    }
  }

  /** The conjuncts that the connector guarantees for every split. */
  public List<Predicate> pushed() {
    return request.conjuncts().stream()
        .filter(conjunct -> !plan.residual().contains(conjunct))
        .toList();
  }

  /** The conjuncts that the runtime checks. The connector may still use them to skip rows. */
  public List<Predicate> residual() {
    return List.copyOf(plan.residual());
  }

  /** The connector's estimate, which may list a bounded amount. */
  public Optional<Scan.Estimate> estimate() {
    try {
      return plan.scan().estimate();
    } catch (IOException e) {
      throw SluiceException.wrap("Cannot estimate the size of " + request.table(), e);
    }
  }

  public Scan.Locality locality() {
    return plan.scan().locality();
  }

  /** Describes the scan, a fact a line, without listing anything. */
  public List<String> explain() {
    return ScanExplanation.lines(request, plan, pushed(), place(), execution.settings());
  }

  public Profile profile() {
    return environment.profile;
  }

  /** Appends an operator to each lane. The first one gets the request's output columns. */
  public void addStage(Stage stage) {
    stages.add(stage);
  }

  /** Ends the scan once this many rows have left the stages added so far. */
  public void limitOutput(long rows) {
    stages.add(new SharedLimit(rows));
    limited = true;
  }

  /**
   * Promises conditions on the request's columns that every row that matters passes. The scan waits
   * for them for {@code runtime_filter_wait_time_ms}, and takes them up if they come later.
   */
  public void addRuntimeFilter(CompletableFuture<List<Predicate>> filter) {
    if (takesRuntimeFilters()) {
      awaitedFilters.add(filter.thenAccept(environment::addRuntimeFilters));
    }
  }

  /** Adds a runtime filter that the scan has not waited for, from any thread. */
  public void tighten(Predicate filter) {
    if (takesRuntimeFilters()) {
      environment.addRuntimeFilters(List.of(filter));
    }
  }

  /**
   * Adds a runtime filter before the scan starts, and returns whether every row will pass it. Other
   * runtime filters may rest while they remove little.
   */
  public boolean require(Predicate filter) {
    if (takesRuntimeFilters()) {
      environment.required.add(filter);
      tighten(filter);
    }
    return takesRuntimeFilters();
  }

  private boolean takesRuntimeFilters() {
    return execution.settings().get(RuntimeSettings.ENABLE_RUNTIME_FILTER)
        && plan.ownSample().isEmpty();
  }

  /**
   * Lists the splits for a host that reads them itself, with {@link Execution#reader}, in place of
   * {@link #next()}. They are valid until this node closes.
   */
  public SplitAssignment assignSplits() {
    awaitRuntimeFilters();
    SplitAssignment assignment = newAssignment(() -> {});
    Future<?> unused = stopped.thenRun(assignment::close);
    return assignment;
  }

  /**
   * Waits for the next batch, which the caller owns and which has at least one row. The node closes
   * itself at the end or on a failure.
   */
  public Optional<LoadedBatch> next() {
    if (exhausted) {
      return Optional.empty();
    }
    try {
      ScannerContext context = running == null ? start() : running;
      long start = System.nanoTime();
      Optional<LoadedBatch> batch = context.take();
      environment.profile.addTime(ScanCounters.WAIT_TIME, System.nanoTime() - start);
      if (batch.isEmpty()) {
        exhausted = true;
        close();
      }
      return batch;
    } catch (InterruptedException e) {
      close();
      throw interrupted(e);
    } catch (RuntimeException e) {
      close();
      // Closing may have added to the reason of a cancel.
      execution.checkCancelled();
      throw e;
    }
  }

  /**
   * Stops the scan, waits for under a second for its scanners and sources to close, and completes
   * its profile.
   */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    if (!exhausted) {
      stopped.complete(new SluiceException(SluiceException.Kind.CANCELLED, "The scan was closed."));
    }
    if (!tasks.drain()) {
      execution.abandoned(connector + " for " + request.table());
    }
    // A stage may hold a whole join table, which should not last as long as the statement.
    stages.clear();
    if (splits != null) {
      splits.close();
      // A synchronous listing has counted its splits, including those that were never queued.
      environment.count(ScanCounters.SPLITS_GENERATED, plan.streaming() ? splits.generated() : 0);
      environment.count(ScanCounters.PEAK_QUEUED_SPLITS, splits.peakQueued());
    }
    environment.count(ScanCounters.NUM_SCANNERS, running == null ? 0 : running.lanesStarted());
    environment.count(ScanCounters.PEAK_MEMORY_BYTES, execution.memory.peak());
    environment.close();
  }

  /** Fails the scan without waiting for it, even if its consumer never calls again. */
  void abort(SluiceException reason) {
    if (stopped.complete(reason) && !execution.runtime.timer.isShutdown()) {
      Future<?> unused =
          execution.runtime.timer.schedule(
              tasks::interrupt, TaskGroup.GRACE.toNanos(), TimeUnit.NANOSECONDS);
    }
  }

  private ScannerContext start() {
    awaitRuntimeFilters();
    ScannerScheduler.Placement placement = place();
    environment.profile.set(ScanCounters.SCANNER_POOL, placement.pool().name());
    BatchQueue queue =
        new BatchQueue(
            Math.min(QUEUE_BYTES, execution.memory.limit() / 8 + 1),
            execution.memory("the queued batches of " + request.table()));
    ScannerContext context =
        new ScannerContext(this::newAssignment, queue, placement, tasks, this::newLane);
    synchronized (this) {
      running = context;
    }
    Future<?> unused = stopped.thenAccept(context::fail);
    return context;
  }

  private ScannerScheduler.Placement place() {
    ScannerScheduler.Placement placement =
        execution.runtime.scheduler.place(request, plan.scan().locality(), execution.settings());
    return plan.ownSample().isPresent()
        ? new ScannerScheduler.Placement(placement.pool(), 1)
        : placement;
  }

  private List<String> backends() {
    List<String> all = execution.runtime.options.backends();
    return plan.ownSample().isPresent() ? all.subList(0, 1) : all;
  }

  private synchronized SplitAssignment newAssignment(Runnable listener) {
    PropertyValues settings = execution.settings();
    WorkerPool workers = execution.runtime.splitWorkers;
    SplitOptions options =
        new SplitOptions(
            backends(),
            settings.get(RuntimeSettings.SPLIT_BATCH_SIZE),
            settings.get(RuntimeSettings.SPLIT_QUEUE_CAPACITY),
            workers.size(),
            limited && plan.streaming());
    Executor pool = tasks.on(workers);
    Executor traced =
        turn ->
            pool.execute(
                () -> {
                  try (Span span = environment.span("sluice.splits")) {
                    turn.run();
                  }
                });
    splits = new SplitAssignment(plan.listing(environment), options, traced, listener);
    return splits;
  }

  private Lane newLane(ScannerContext context) {
    Optional<RowSampler> sampler = plan.ownSample().map(RowSampler::new);
    Function<Sink, SplitReader> newReader =
        sink -> {
          SplitReader reader =
              new SplitReader(
                  connector,
                  plan.request(),
                  plan.residual(),
                  environment,
                  request.outputCount(),
                  sink);
          sampler.ifPresent(reader::sampleWith);
          return reader;
        };
    return new Lane(
        context,
        environment,
        backends().size(),
        List.copyOf(stages),
        newReader,
        () -> sampler.isPresent() && sampler.get().isSatisfied());
  }

  private void awaitRuntimeFilters() {
    if (awaitedFilters.isEmpty()) {
      return;
    }
    long start = System.nanoTime();
    try {
      CompletableFuture.anyOf(
              stopped, CompletableFuture.allOf(awaitedFilters.toArray(CompletableFuture<?>[]::new)))
          .get(
              execution.settings().get(RuntimeSettings.RUNTIME_FILTER_WAIT_TIME_MS),
              TimeUnit.MILLISECONDS);
    } catch (TimeoutException | ExecutionException e) {
      // A filter that is late or never comes only makes the scan slower.
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
    environment.profile.addTime(ScanCounters.FILTER_WAIT_TIME, System.nanoTime() - start);
  }

  private static SluiceException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new SluiceException(
        SluiceException.Kind.CANCELLED, "The statement was interrupted.", cause);
  }
}
