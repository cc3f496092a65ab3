package dev.sluice.runtime.scan;

import static java.util.Objects.requireNonNull;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.spi.Connector;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads splits one after another, a batch at a time, and pushes the output columns of the rows that
 * pass into a sink. Calls may come from different threads, never at once.
 */
public final class SplitReader implements AutoCloseable {
  private final Connector connector;
  private final ScanRequest request;
  private final ScanEnvironment environment;
  private final ResidualFilter filter;
  private final int outputCount;
  private final Sink sink;
  private UnaryOperator<Rows> sampler = UnaryOperator.identity();
  private boolean ownsEnvironment;
  private @Nullable Scanner scanner;
  private long splitsRead;
  private long rowsRead;
  private long rowsPassed;

  SplitReader(
      Connector connector,
      ScanRequest request,
      List<Predicate> residual,
      ScanEnvironment environment,
      int outputCount,
      Sink sink) {
    this.outputCount = outputCount;
    this.connector = connector;
    this.request = request;
    this.environment = environment;
    this.filter = new ResidualFilter(residual, request.columns(), environment);
    this.sink = sink;
  }

  static SplitReader standalone(
      Connector connector,
      ScanRequest request,
      List<Predicate> residual,
      ScanEnvironment environment,
      Sink sink) {
    SplitReader reader =
        new SplitReader(connector, request, residual, environment, request.outputCount(), sink);
    reader.ownsEnvironment = true;
    return reader;
  }

  /** Thins each batch before it is filtered. */
  void sampleWith(UnaryOperator<Rows> rowSampler) {
    sampler = rowSampler;
  }

  /** Whether a split is open and has not reached its end. */
  public boolean isReading() {
    return scanner != null;
  }

  /** Starts on a split. The one before must have reached its end. */
  public void open(Split split) throws IOException {
    scanner = connector.open(split, request, environment);
    splitsRead++;
  }

  /**
   * Reads one batch of the open split, or closes its scanner at the end. What the sink gets stays
   * valid until the next call.
   */
  public void readBatch() throws IOException {
    Scanner open = requireNonNull(scanner);
    Optional<Batch> batch = open.next();
    if (batch.isEmpty()) {
      scanner = null;
      open.close();
      return;
    }
    Rows rows = Rows.of(batch.get(), request.columns().size());
    rowsRead += rows.count();
    rows = filter.apply(sampler.apply(rows), open);
    if (rows.count() > 0) {
      rowsPassed += rows.count();
      sink.accept(rows.firstColumns(outputCount));
    }
  }

  /** Adds the work done since the last call to the scan's profile. */
  public void publishCounters() {
    environment.count(ScanCounters.SPLITS_READ, splitsRead);
    environment.count(ScanCounters.ROWS_READ, rowsRead);
    environment.count(ScanCounters.ROWS_PASSED, rowsPassed);
    environment.count(Counters.ROWS_RUNTIME_FILTERED, filter.takeRuntimeFiltered());
    splitsRead = 0;
    rowsRead = 0;
    rowsPassed = 0;
  }

  /** Closes the open scanner, if there is one. */
  @Override
  public void close() throws IOException {
    Scanner open = scanner;
    scanner = null;
    try (ScanEnvironment owned = ownsEnvironment ? environment : null;
        open) {
      publishCounters();
    }
  }
}
