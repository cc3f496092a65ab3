package dev.sluice.olap.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lets one process at a time change a table or the catalog. The system frees the lock when its
 * holder dies.
 *
 * <p>Closing any descriptor of a file drops all of its process's locks on it. So the connectors of
 * one JVM, which may share no class, first take turns on the monitor of an interned string.
 */
final class CommitLock {
  private static final int POLL_MILLIS = 5;
  private static final int HOLDER_BYTES = 128;

  /** Work to do under the lock. */
  interface Action {
    void run() throws IOException;
  }

  private final Path file;
  private final String subject;
  private final Duration patience;

  /** Unlike the monitor, this can be interrupted. */
  private final ReentrantLock turn = new ReentrantLock(true);

  /** {@code subject} names what the lock guards, for the refusal. */
  CommitLock(Path file, String subject, Duration patience) {
    this.file = file;
    this.subject = subject;
    this.patience = patience;
  }

  /** Runs an action under the lock, or fails if another process holds that for too long. */
  void run(Action action) throws IOException {
    run(action, true);
  }

  /** Runs an action under the lock, unless another process holds it. */
  void runIfFree(Action action) throws IOException {
    run(action, false);
  }

  private void run(Action action, boolean wait) throws IOException {
    if (turn.isHeldByCurrentThread()) {
      action.run();
      return;
    }
    try {
      turn.lockInterruptibly();
      try {
        String monitor = ("sluice.olap:" + requireNonNull(file.getParent()).toRealPath()).intern();
        synchronized (monitor) {
          runLocked(action, wait);
        }
      } finally {
        turn.unlock();
      }
    } catch (InterruptedException | ClosedByInterruptException e) {
      Thread.currentThread().interrupt();
      throw new SluiceException(
          SluiceException.Kind.CANCELLED, "The change to " + subject + " was interrupted.", e);
    }
  }

  private void runLocked(Action action, boolean wait) throws IOException, InterruptedException {
    try (FileChannel channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      long start = System.nanoTime();
      while (channel.tryLock() == null) {
        if (!wait) {
          return;
        } else if (System.nanoTime() - start >= patience.toNanos()) {
          throw refusal(channel);
        }
        Thread.sleep(POLL_MILLIS);
      }
      sign(channel);
      action.run();
    }
  }

  private static void sign(FileChannel channel) throws ClosedByInterruptException {
    String holder = "process " + ProcessHandle.current().pid();
    try {
      channel.write(ByteBuffer.wrap(Arrays.copyOf(holder.getBytes(UTF_8), HOLDER_BYTES)), 0);
    } catch (ClosedByInterruptException e) {
      throw e;
    } catch (IOException e) {
      // The name only improves another's refusal, and a full disk must not stop a DROP TABLE.
    }
  }

  private SluiceException refusal(FileChannel channel) throws IOException {
    ByteBuffer holder = ByteBuffer.allocate(HOLDER_BYTES);
    channel.read(holder, 0);
    String name = new String(holder.array(), UTF_8).trim();
    return new SluiceException(
        SluiceException.Kind.EXTERNAL,
        "Cannot change "
            + subject
            + ": "
            + (name.isEmpty() ? "another process" : name)
            + " has held its lock "
            + file
            + " for over "
            + patience.toMillis()
            + " ms. Run the statement again when that process is done, or raise olap.commit.wait_ms.");
  }
}
