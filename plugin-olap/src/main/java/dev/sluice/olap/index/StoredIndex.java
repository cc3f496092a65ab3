package dev.sluice.olap.index;

import dev.sluice.spi.table.Index;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The bytes that an {@link IndexBuilder} wrote for one segment. They are asked for only when not
 * cached.
 */
public interface StoredIndex {
  Index definition();

  /** A value that equals the key of no other bytes, now or later. */
  Object key();

  long length() throws IOException;

  /** A range within the index. The buffer is not written to, and not kept. */
  ByteBuffer read(long position, int length) throws IOException;
}
