package dev.sluice.storage;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** A file as a stream. Its reads start small, for a {@code LIMIT}, and grow for a full scan. */
final class SequentialInput extends InputStream {
  private final InputFile file;
  private final int maxStep;
  private int step;
  private long fetched;
  private byte[] buffer = new byte[0];
  private int at;
  private int end;

  SequentialInput(InputFile file, long position) {
    boolean local = file.entry().location().isLocal();
    this.file = file;
    this.fetched = position;
    this.step = local ? 32 << 10 : 1 << 20;
    this.maxStep = local ? 128 << 10 : 4 << 20;
  }

  @Override
  public int read() throws IOException {
    return at < end || fill() ? buffer[at++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (length == 0) {
      return 0;
    }
    if (at == end && length >= step && unfetched() > 0) {
      int count = (int) Math.min(length, unfetched());
      file.read(fetched, into, offset, count);
      fetched += count;
      return count;
    }
    if (at == end && !fill()) {
      return -1;
    }
    int count = Math.min(length, end - at);
    System.arraycopy(buffer, at, into, offset, count);
    at += count;
    return count;
  }

  @Override
  public long skip(long count) {
    long skipped = Math.max(0, Math.min(count, end - at + unfetched()));
    int buffered = (int) Math.min(skipped, end - at);
    at += buffered;
    fetched += skipped - buffered;
    return skipped;
  }

  /** All that is left, because {@code GZIPInputStream} looks for another member only if some is. */
  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, end - at + unfetched());
  }

  private long unfetched() {
    return Math.max(0, file.length() - fetched);
  }

  private boolean fill() throws IOException {
    int count = (int) Math.min(step, unfetched());
    if (count == 0) {
      return false;
    }
    if (buffer.length < count) {
      buffer = new byte[count];
    }
    file.read(fetched, buffer, 0, count);
    fetched += count;
    at = 0;
    end = count;
    step = Math.min(maxStep, 2 * step);
    return true;
  }
}
