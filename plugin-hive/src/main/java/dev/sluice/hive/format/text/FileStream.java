package dev.sluice.hive.format.text;

import dev.sluice.hive.format.read.FileRead;
import java.io.IOException;
import java.io.InputStream;

/**
 * A file from a position to its end, read in large pieces within a range and small ones past it.
 */
final class FileStream extends InputStream {
  private static final int SMALL_READ = 16 << 10;

  private final FileRead file;
  private final long rangeEnd;
  private final int largestRead;
  private long position;
  private byte[] buffer = {};
  private int at;
  private int filled;
  private int nextRead;

  FileStream(FileRead file, long position, long rangeEnd) {
    this.file = file;
    this.position = position;
    this.rangeEnd = rangeEnd;
    largestRead = file.isRemote() ? 8 << 20 : 64 << 10;
    nextRead = file.isRemote() ? 1 << 20 : largestRead;
  }

  @Override
  public int read() throws IOException {
    return at < filled || fill() ? buffer[at++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    } else if (at == filled
        && !file.isRemote()
        && length >= largestRead
        && position < file.length()) {
      int count = size(length);
      file.read(position, into, offset, count);
      position += count;
      return count;
    } else if (at == filled && !fill()) {
      return -1;
    }
    int count = Math.min(length, filled - at);
    System.arraycopy(buffer, at, into, offset, count);
    at += count;
    return count;
  }

  /** A gzip stream looks for a further member only if bytes are available. */
  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, file.length() - position + filled - at);
  }

  private boolean fill() throws IOException {
    at = 0;
    filled = 0;
    int count = size(nextRead);
    buffer = file.buffers().grow(buffer, count);
    file.read(position, buffer, 0, count);
    filled = count;
    position += count;
    nextRead = Math.min(largestRead, 2 * nextRead);
    return count > 0;
  }

  /** The further a line runs past the range, the more is read at once. */
  private int size(int wanted) {
    return (int)
        Math.min(
            Math.min(wanted, file.length() - position), Math.abs(rangeEnd - position) + SMALL_READ);
  }
}
