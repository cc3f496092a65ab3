package dev.sluice.sql.statement;

import com.google.common.io.Closer;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.sluice.runtime.worker.WorkerPool;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.write.Writer;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * The writers of one write. The first works on the statement's thread. Another opens each time that
 * the newest has had about a million rows, so at most one makes a small file, and from then on each
 * batch goes to whichever is idle.
 */
final class Writers implements Closeable {
  static final int ROWS_PER_WRITER = 1 << 20;

  interface Opener {
    Writer open() throws IOException;
  }

  private final Opener opener;
  private final List<Writer> open = new ArrayList<>();
  private final Queue<Writer> idle = new ArrayDeque<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(WorkerPool.daemons("writer"));
  private final CompletionService<Writer> appends = new ExecutorCompletionService<>(threads);
  private long rowsSinceOpening;

  Writers(Opener opener) {
    this.opener = opener;
  }

  /** Stages a batch, or starts to. With {@code mostWriters} of 1, batches keep their order. */
  void append(LoadedBatch batch, int mostWriters) throws IOException {
    if (open.size() < mostWriters && rowsSinceOpening >= (long) ROWS_PER_WRITER * open.size()) {
      Writer added = opener.open();
      open.add(added);
      idle.add(added);
      rowsSinceOpening = 0;
    }
    rowsSinceOpening += batch.rowCount();
    if (open.size() == 1) {
      open.get(0).append(batch);
      return;
    }
    Writer writer = idle.isEmpty() ? await(() -> appends.take().get()) : idle.remove();
    appends.submit(
        () -> {
          writer.append(batch);
          return writer;
        });
  }

  /** Finishes and closes the writers, and gives their fragments. */
  List<byte[]> finish() throws IOException {
    while (idle.size() < open.size()) {
      idle.add(await(() -> appends.take().get()));
    }
    List<byte[]> fragments = new ArrayList<>();
    if (open.size() == 1) {
      fragments.add(open.get(0).finish());
    } else {
      for (Future<byte[]> fragment :
          open.stream().map(writer -> threads.submit(writer::finish)).toList()) {
        fragments.add(await(fragment::get));
      }
    }
    close();
    return fragments;
  }

  /** Waits for the calls that are under way, since a writer takes one at a time. */
  @Override
  public void close() throws IOException {
    threads.shutdownNow();
    Uninterruptibles.awaitTerminationUninterruptibly(threads);
    try (Closer closer = Closer.create()) {
      open.forEach(writer -> closer.<Closeable>register(writer::close));
      open.clear();
    }
  }

  private static <T> T await(Callable<T> outcome) {
    try {
      return outcome.call();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SluiceException(
          SluiceException.Kind.CANCELLED, "The statement was interrupted.", e);
    } catch (Exception e) {
      throw SluiceException.wrap("A writer failed", Objects.requireNonNullElse(e.getCause(), e));
    }
  }
}
