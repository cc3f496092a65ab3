package dev.sluice.spi.write;

import dev.sluice.spi.data.LoadedBatch;
import java.io.IOException;

/**
 * Stages rows where no reader sees them. Calls may come from different threads, never at once: any
 * number of {@link #append}s, {@link #finish()} unless the statement failed, and one {@link
 * #close()}.
 *
 * @since 14.0
 */
public interface Writer extends AutoCloseable {
  /**
   * Stages a batch, which is valid during this call only. Its vectors have the columns' kinds of
   * type, and {@link ColumnLimits} checks the rest.
   */
  void append(LoadedBatch batch) throws IOException;

  /** Completes the staged files, and describes them in a fragment for {@link Write#commit}. */
  byte[] finish() throws IOException;

  /** Frees the writer's resources, and discards its work unless it finished. */
  @Override
  void close() throws IOException;
}
