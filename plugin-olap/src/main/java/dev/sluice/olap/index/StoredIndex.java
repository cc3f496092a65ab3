package dev.sluice.olap.index;

import dev.sluice.spi.table.Index;
import java.io.IOException;

/**
 * The bytes that an {@link IndexBuilder} wrote for one segment. They are asked for only when not
 * cached.
 */
public interface StoredIndex {
  Index definition();

  /** A value that equals the key of no other bytes, now or later. */
  Object key();

  long length() throws IOException;

  /** Fills the start of an array from a position within the index. */
  void read(long position, byte[] into, int length) throws IOException;
}
