package dev.sluice.olap.file;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a blob lies: in a data file, which is named within its table's directory, or in memory.
 *
 * @param held the bytes of a small write, which travel with the table's manifest and with splits
 *     until a file takes them, or else null
 */
public record Extent(String file, long offset, int length, @Nullable ByteSource held) {
  private static final String NO_FILE = "manifest";

  public Extent(String file, long offset, int length) {
    this(file, offset, length, null);
  }

  /** A blob in no data file. The caller leaves the array alone. */
  public static Extent holding(byte[] bytes) {
    return new Extent(NO_FILE, 0, bytes.length, new BufferSource(NO_FILE, ByteBuffer.wrap(bytes)));
  }

  /** A copy of the bytes, if they are held. */
  public Optional<byte[]> heldBytes() {
    if (!(held instanceof BufferSource source)) {
      return Optional.empty();
    }
    byte[] bytes = new byte[length];
    source.read(0, bytes, 0, length);
    return Optional.of(bytes);
  }

  @Override
  public String toString() {
    return file + " at byte " + offset;
  }
}
