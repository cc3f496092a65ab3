package dev.sluice.olap.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Bytes in memory, or a local file mapped there. It holds no descriptor and no position, so any
 * thread may read it and an interrupt harms no one else.
 */
final class BufferSource implements ByteSource {
  /** Smaller files are copied to the heap, since a process may hold only so many mappings. */
  private static final int MIN_MAPPED_BYTES = 8 << 10;

  private final String name;
  private final ByteBuffer bytes;

  BufferSource(String name, ByteBuffer bytes) {
    this.name = name;
    this.bytes = bytes;
  }

  static BufferSource map(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      return new BufferSource(
          path.toString(),
          channel.size() < MIN_MAPPED_BYTES
              ? ByteBuffer.wrap(Files.readAllBytes(path))
              : channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
    }
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) {
    checkRange(position, length);
    bytes.get((int) position, into, offset, length);
  }

  @Override
  public long length() {
    return bytes.capacity();
  }

  @Override
  public String toString() {
    return name;
  }
}
