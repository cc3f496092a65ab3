package dev.sluice.spi;

import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.write.Write;
import dev.sluice.spi.write.Writer;
import java.io.IOException;

/**
 * One open catalog, called from many threads at once.
 *
 * <p>The JVM that plans a statement calls {@link #begin}. The other methods also run in JVMs that
 * never saw the statement, so splits and write handles carry all that they need.
 *
 * @since 14.0
 */
public interface Connector extends AutoCloseable {
  /** Starts a statement. The host closes the scope when the statement ends, however it ends. */
  StatementScope begin(StatementContext context);

  /** Restores a split from {@link Split#encode()}, made by any connector of the same catalog. */
  Split decodeSplit(byte[] bytes) throws IOException;

  /**
   * Opens a split of the scan that was made from a request equal to {@code request}, while that
   * scan's statement runs. A split may be opened more than once, as when a task is retried. The
   * host closes the scanner.
   *
   * @param split one that this connector listed or decoded
   */
  Scanner open(Split split, ScanRequest request, ScanContext context) throws IOException;

  /** Opens one of the writers of a {@link Write}. The host closes the writer. */
  default Writer openWriter(byte[] handle, StatementContext context) throws IOException {
    throw SluiceException.unsupported("writing");
  }

  /** Stops every thread and frees every resource. Called once, after the last statement ends. */
  @Override
  default void close() throws IOException {}
}
