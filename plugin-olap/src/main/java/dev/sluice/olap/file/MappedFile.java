package dev.sluice.olap.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A local file, mapped into memory. It holds no descriptor and no position, so any thread may read
 * it and an interrupt harms no one else.
 */
final class MappedFile implements ByteSource {
  /** Smaller files are copied to the heap, since a process may hold only so many mappings. */
  static final int MIN_MAPPED_BYTES = 8 << 10;

  private final Path path;
  private final ByteBuffer bytes;

  MappedFile(Path path) throws IOException {
    this.path = path;
    try (FileChannel channel = FileChannel.open(path)) {
      bytes =
          channel.size() < MIN_MAPPED_BYTES
              ? ByteBuffer.wrap(Files.readAllBytes(path))
              : channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
    }
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) {
    checkRange(position, length);
    bytes.get((int) position, into, offset, length);
  }

  @Override
  public ByteBuffer slice(long position, int length) {
    checkRange(position, length);
    return bytes.slice((int) position, length);
  }

  @Override
  public long length() {
    return bytes.capacity();
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
