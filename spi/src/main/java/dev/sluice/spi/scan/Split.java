package dev.sluice.spi.scan;

import java.io.IOException;
import java.util.List;

/**
 * A part of a scan that one scanner reads. Immutable, safe for any thread, and free of secrets.
 *
 * @since 14.0
 */
public interface Split {
  /**
   * All that a connector of the same catalog in another JVM needs to read this part. Reading it
   * twice while the statement runs gives the same rows.
   */
  byte[] encode() throws IOException;

  /** About how many bytes reading it takes, for balancing work, or 0 if that is unknown. */
  default long sizeBytes() {
    return 0;
  }

  /** The names of the machines that hold the data, if any is nearer to it than others. */
  default List<String> preferredHosts() {
    return List.of();
  }
}
