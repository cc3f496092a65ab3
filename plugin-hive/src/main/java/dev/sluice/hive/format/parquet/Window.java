package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.FileRead;
import java.io.IOException;

/**
 * A buffered range of a file, read on first use. A range within the read-ahead is read whole and
 * can be shared. Over a longer one the buffer slides forward.
 */
final class Window {
  private static final byte[] EMPTY = {};

  private final FileRead file;
  private long rangeStart;
  private long rangeEnd;
  private int readAhead;
  private byte[] bytes;
  private long start;
  private int filled;

  /** {@code bytes} is the buffer to start with, which has been charged. */
  Window(FileRead file, byte[] bytes) {
    this.file = file;
    this.bytes = bytes;
  }

  /** A window that reads a range whole. */
  static Window whole(FileRead file, long from, long to) {
    return new Window(file, EMPTY).over(from, to, Math.toIntExact(to - from));
  }

  /** Moves to another range, keeping the buffer. */
  Window over(long from, long to, int bytesAhead) {
    rangeStart = from;
    rangeEnd = to;
    readAhead = bytesAhead;
    filled = 0;
    return this;
  }

  boolean covers(long from, long to) {
    return from >= rangeStart && to <= rangeEnd;
  }

  /** The buffer, which {@link #load} may replace or overwrite. */
  byte[] bytes() {
    return bytes;
  }

  /** Brings some bytes into the buffer, and returns where they start in it. */
  int load(long position, int length) throws IOException {
    if (position < start || length < 0 || position + length > start + filled) {
      BadFile.check(
          length >= 0 && covers(position, position + length),
          "a part of it is longer than its footer says");
      if (rangeEnd - rangeStart <= readAhead) {
        fill(rangeStart, (int) (rangeEnd - rangeStart));
      } else {
        // The next page's header comes along with a page that is larger than the read-ahead.
        fill(position, (int) Math.min(rangeEnd - position, Math.max(readAhead, length + 1024L)));
      }
    }
    return (int) (position - start);
  }

  /** Gives the buffer's memory back. */
  void release() {
    file.buffers().charge(-bytes.length);
    bytes = EMPTY;
    filled = 0;
  }

  private void fill(long position, int length) throws IOException {
    int kept =
        position >= start && position < start + filled ? (int) (start + filled - position) : 0;
    System.arraycopy(bytes, filled - kept, bytes, 0, kept);
    filled = 0;
    bytes = file.buffers().grow(bytes, length);
    file.read(position + kept, bytes, kept, length - kept);
    start = position;
    filled = length;
  }
}
