package dev.sluice.olap.file;

import dev.sluice.storage.InputFile;
import java.io.IOException;

/** A file of the cold tier. */
final class ColdFile implements ByteSource {
  private static final int FIRST_WINDOW = 64 << 10;
  private static final int LARGEST_WINDOW = 1 << 20;

  private final InputFile file;

  ColdFile(InputFile file) {
    this.file = file;
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    checkRange(position, length);
    file.read(position, into, offset, length);
  }

  @Override
  public ByteSource readingAhead(long end) {
    return new Window(Math.min(end, length()));
  }

  @Override
  public long length() {
    return file.length();
  }

  @Override
  public String toString() {
    return file.entry().location().toString();
  }

  /** Turns reads of single pages into requests that grow for as long as they follow each other. */
  private final class Window implements ByteSource {
    private final long end;
    private byte[] bytes = {};
    private long start;
    private int filled;

    Window(long end) {
      this.end = end;
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) throws IOException {
      if (position < start || position + length > start + filled) {
        checkRange(position, length);
        boolean follows = position >= start && position <= start + 2L * filled;
        int wanted =
            follows ? Math.min(LARGEST_WINDOW, Math.max(FIRST_WINDOW, 4 * filled)) : FIRST_WINDOW;
        int size = (int) Math.max(length, Math.min(wanted, end - position));
        bytes = bytes.length < size ? new byte[size] : bytes;
        filled = 0;
        file.read(position, bytes, 0, size);
        start = position;
        filled = size;
      }
      System.arraycopy(bytes, (int) (position - start), into, offset, length);
    }

    @Override
    public long length() {
      return ColdFile.this.length();
    }

    @Override
    public String toString() {
      return ColdFile.this.toString();
    }
  }
}
