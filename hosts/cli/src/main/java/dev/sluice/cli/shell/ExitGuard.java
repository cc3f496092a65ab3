package dev.sluice.cli.shell;

import dev.sluice.spi.SluiceException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Holds back an exit of the JVM, as on Ctrl-C, until some work has cleaned up and closed this. */
public final class ExitGuard implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private final Thread hook;

  /**
   * Guards work that {@code stop} ends early.
   *
   * @throws SluiceException if the JVM is exiting already, so that no work starts unguarded
   */
  public ExitGuard(Runnable stop) {
    hook =
        new Thread(
            () -> {
              stop.run();
              closed.completeOnTimeout(false, PATIENCE.toMillis(), TimeUnit.MILLISECONDS).join();
            },
            "sluice-exit");
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      throw new SluiceException(SluiceException.Kind.CANCELLED, "Sluice was stopped.", exiting);
    }
  }

  @Override
  public void close() {
    closed.complete(true);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // The hook is running already.
    }
  }
}
