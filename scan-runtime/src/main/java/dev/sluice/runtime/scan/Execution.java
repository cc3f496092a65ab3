package dev.sluice.runtime.scan;

import dev.sluice.runtime.memory.MemoryTracker;
import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.runtime.profile.Profile;
import dev.sluice.runtime.profile.Trace;
import dev.sluice.runtime.worker.ParallelRun;
import dev.sluice.spi.Connector;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One statement: its scans, memory, profile, warnings and cancellation. Pass it to {@link
 * Connector#begin}, and close it before the scopes that gives. Safe for any thread.
 */
public final class Execution implements StatementContext, AutoCloseable {
  private static final int MAX_WARNINGS = 100;

  final ScanRuntime runtime;
  final MemoryTracker memory;
  final Trace trace;
  private final String user;
  private final PropertyValues settings;
  private final Profile profile = new Profile("Statement");
  private final List<ScanNode> scans = new CopyOnWriteArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final AtomicReference<@Nullable SluiceException> cancellation = new AtomicReference<>();
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile @Nullable Future<?> timeout;
  private volatile Consumer<SluiceException> onCancel = reason -> {};

  private Execution(ScanRuntime runtime, String user, PropertyValues settings) {
    this.runtime = runtime;
    this.user = user;
    this.settings = settings;
    long limit = settings.get(RuntimeSettings.EXEC_MEM_LIMIT);
    memory =
        new MemoryTracker(runtime.memory, limit > 0 ? limit : Runtime.getRuntime().maxMemory() / 2);
    trace = new Trace(runtime.tracer, "sluice.statement");
  }

  static Execution start(ScanRuntime runtime, String user, PropertyValues settings) {
    Execution execution = new Execution(runtime, user, settings);
    int seconds = settings.get(RuntimeSettings.QUERY_TIMEOUT);
    if (seconds > 0) {
      execution.timeout =
          runtime.timer.schedule(() -> execution.timeOut(seconds), seconds, TimeUnit.SECONDS);
    }
    return execution;
  }

  /**
   * Plans a scan of a table. Nothing is listed or read before its first {@link ScanNode#next()}.
   */
  public ScanNode scan(Connector connector, Table table, ScanRequest request) {
    ScanNode scan = new ScanNode(this, connector, table, request);
    scans.add(scan);
    checkCancelled();
    return scan;
  }

  /**
   * Reads splits on the calling thread, for a host that schedules its own tasks.
   *
   * @param residual the conjuncts that the scan does not guarantee: {@link ScanNode#residual()}
   */
  public SplitReader reader(
      Connector connector, ScanRequest request, List<Predicate> residual, Sink sink) {
    return SplitReader.standalone(
        connector, request, residual, new ScanEnvironment(this, request.table()), sink);
  }

  /**
   * Runs pieces of CPU-bound work side by side, on this thread and the local pool, to their end.
   */
  public void runAll(List<Runnable> pieces) {
    ParallelRun.run(pieces, runtime.scheduler.local(), this::checkCancelled);
  }

  /** The number of pieces that {@link #runAll} runs at once. */
  public int cores() {
    return runtime.options.cores();
  }

  /** The bytes that the statement may hold. */
  public long memoryLimit() {
    return memory.limit();
  }

  /** Fails the statement from any thread. Its scans stop, and their consumers get the failure. */
  public void cancel() {
    cancel(new SluiceException(SluiceException.Kind.CANCELLED, "The statement was cancelled."));
  }

  /** Like {@link #cancel()}, with the failure that consumers get. The first reason stands. */
  public void cancel(SluiceException reason) {
    if (cancellation.compareAndSet(null, reason)) {
      trace.fail(reason);
      scans.forEach(scan -> scan.abort(reason));
      onCancel.accept(reason);
    }
  }

  /** Sets what the host does, on the cancelling thread, when a cancel or a timeout comes later. */
  public void onCancel(Consumer<SluiceException> listener) {
    onCancel = listener;
  }

  /** Throws the reason if the statement was cancelled or timed out. Call it in long loops. */
  public void checkCancelled() {
    SluiceException reason = cancellation.get();
    if (reason != null) {
      throw reason;
    }
  }

  /** Tells who is stuck: in the reason if the statement was cancelled, and else in a warning. */
  void abandoned(String callee) {
    String note = "A call to " + callee + " has not returned, and was abandoned.";
    SluiceException reason = cancellation.get();
    if (reason == null) {
      warn(note);
    } else {
      cancellation.set(
          new SluiceException(reason.kind(), reason.getMessage() + " " + note, reason));
    }
  }

  public Profile profile() {
    return profile;
  }

  /** The distinct warnings so far, up to 100. */
  public synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }

  @Override
  public String user() {
    return user;
  }

  @Override
  public PropertyValues settings() {
    return settings;
  }

  @Override
  public void count(String counter, long amount) {
    profile.add(counter, amount);
  }

  @Override
  public MemoryAccount memory(String holder) {
    return memory.account(holder);
  }

  @Override
  public Span span(String name) {
    return trace.enter(name);
  }

  @Override
  public synchronized void warn(String message) {
    if (warnings.size() < MAX_WARNINGS) {
      warnings.add(message);
    }
  }

  /** Stops the scans, waits for them for under a second, and gives the memory back. */
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    Future<?> pending = timeout;
    if (pending != null) {
      pending.cancel(false);
    }
    scans.forEach(ScanNode::close);
    profile.add(ScanCounters.PEAK_MEMORY_BYTES, memory.peak());
    memory.close();
    trace.end();
  }

  private void timeOut(int seconds) {
    cancel(
        new SluiceException(
            SluiceException.Kind.LIMIT_EXCEEDED,
            "The statement timed out: it ran longer than query_timeout, "
                + seconds
                + " s. Raise query_timeout, or set it to 0 for no limit."));
  }
}
