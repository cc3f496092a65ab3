package dev.sluice.hive.write;

import dev.sluice.spi.SluiceException;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Steps of cleaning up, each of which runs even if an earlier one failed. */
final class Undo implements Closeable {
  private @Nullable Exception failure;

  void attempt(Closeable step) {
    try {
      step.close();
    } catch (IOException | RuntimeException e) {
      failure = failure == null ? e : failure;
    }
  }

  /** Reports the first failure. */
  @Override
  public void close() {
    if (failure != null) {
      throw SluiceException.wrap("Cannot remove all files of an unfinished write", failure);
    }
  }
}
