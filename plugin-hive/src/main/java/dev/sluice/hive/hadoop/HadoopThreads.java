package dev.sluice.hive.hadoop;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * The threads on which all of Hadoop's code runs.
 *
 * <p>Hadoop leaves thread-local values on its callers and starts daemons that never end, and either
 * would keep an unloaded plugin in memory. So the host's threads only wait here. The daemons
 * inherit this thread group, and are interrupted when the plugin's last user of Hadoop closes.
 */
final class HadoopThreads implements Closeable {
  private static final ThreadGroup GROUP = new ThreadGroup("sluice-hadoop");

  /** Hadoop's daemons are static, so the count of their users has to be. */
  private static final Set<HadoopThreads> USERS = new HashSet<>();

  private final ExecutorService threads = Executors.newCachedThreadPool(HadoopThreads::newThread);

  HadoopThreads() {
    synchronized (USERS) {
      USERS.add(this);
    }
  }

  <T> T call(Callable<T> work) throws IOException {
    Future<T> result = threads.submit(work);
    try {
      return result.get();
    } catch (InterruptedException e) {
      result.cancel(true);
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("A call to Hadoop was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw SluiceException.wrap("Hadoop failed", requireNonNull(e.getCause()));
    }
  }

  /** Closes a stream, even when the caller has been interrupted. */
  void close(Closeable stream) throws IOException {
    try {
      CompletableFuture.runAsync(
              () -> {
                try {
                  stream.close();
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              },
              threads)
          .join();
    } catch (CompletionException e) {
      throw SluiceException.wrap("Cannot close a file of Hadoop", requireNonNull(e.getCause()));
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    synchronized (USERS) {
      if (USERS.remove(this) && USERS.isEmpty()) {
        GROUP.interrupt();
      }
    }
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(GROUP, work, "sluice-hadoop", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(HadoopThreads.class.getClassLoader());
    return thread;
  }
}
