package dev.sluice.olap.write;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.file.BlobWriter;
import dev.sluice.olap.file.DataFileWriter;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;

/**
 * Turns full memtables into runs. It does so on another thread, one memtable at a time, so that a
 * load fills the next one meanwhile. For the writer's one thread at a time.
 */
final class Flusher implements AutoCloseable {
  private static final int MAX_HELD_ROWS = 32;
  private static final int MAX_HELD_BYTES = 32 << 10;

  private final DataFileWriter file;
  private final long budget;
  private final Executor threads;
  private final Map<Tablet, List<List<SegmentRef>>> runs = new LinkedHashMap<>();
  private CompletableFuture<Optional<MemTable>> running =
      CompletableFuture.completedFuture(Optional.empty());
  private long runningBytes;

  /** A segment ends once it takes {@code budget} bytes of memory. */
  Flusher(DataFileWriter file, long budget, Executor threads) {
    this.file = file;
    this.budget = budget;
    this.threads = threads;
  }

  /** Starts on a memtable. It first waits for the one before, and returns that one emptied. */
  Optional<MemTable> start(MemTable full) throws IOException {
    Optional<MemTable> emptied = await();
    runningBytes = full.usedBytes();
    running =
        CompletableFuture.supplyAsync(
            () -> {
              try {
                write(full, file);
                return Optional.of(full);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            threads);
    return emptied;
  }

  /** Empties a memtable on this thread, after the one before. */
  void flush(MemTable full) throws IOException {
    await();
    write(full, file);
  }

  /** Likewise for the last memtable. If it is all that was written, and small, it makes no file. */
  void finish(MemTable last) throws IOException {
    await();
    boolean small =
        runs.isEmpty() && last.rows() <= MAX_HELD_ROWS && last.usedBytes() <= MAX_HELD_BYTES;
    write(last, small ? BlobWriter.HOLDING : file);
  }

  /** The bytes of the memtable that was last started, until it is waited for. */
  long runningBytes() {
    return runningBytes;
  }

  /** Each tablet's runs, oldest first. The map is complete once {@link #finish} has returned. */
  Map<Tablet, List<List<SegmentRef>>> runs() {
    return runs;
  }

  /**
   * Waits, even if interrupted, until nothing is being written, so that the files can be deleted.
   */
  @Override
  public void close() {
    running.exceptionally(failure -> Optional.empty()).join();
  }

  private Optional<MemTable> await() throws IOException {
    try {
      Optional<MemTable> emptied = running.get();
      running = CompletableFuture.completedFuture(Optional.empty());
      runningBytes = 0;
      return emptied;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SluiceException(SluiceException.Kind.CANCELLED, "The write was interrupted.", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UncheckedIOException unchecked) {
        throw requireNonNull(unchecked.getCause());
      }
      throw SluiceException.wrap("Cannot write the rows", requireNonNull(e.getCause()));
    }
  }

  private void write(MemTable full, BlobWriter out) throws IOException {
    if (full.rows() > 0) {
      for (List<SegmentRef> run : full.flush(out, budget)) {
        runs.computeIfAbsent(run.get(0).tablet(), tablet -> new ArrayList<>()).add(run);
      }
    }
  }
}
