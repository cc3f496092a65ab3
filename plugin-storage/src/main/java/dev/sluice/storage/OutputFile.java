package dev.sluice.storage;

import java.io.IOException;
import java.io.OutputStream;

/**
 * A file being written, with its own buffer. Closing it without a {@link #commit} discards it, so a
 * failure inside try-with-resources leaves no half file. For one thread at a time.
 */
public abstract class OutputFile extends OutputStream {
  protected OutputFile() {}

  /** How many bytes have been written. */
  public abstract long position();

  /** Completes the file and makes it durable. */
  public abstract FileEntry commit() throws IOException;

  /**
   * This file as a stream that ignores {@code close}, for writers that close what they are given.
   */
  public final OutputStream unclosable() {
    OutputFile file = this;
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        file.write(b);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        file.write(bytes, offset, length);
      }
    };
  }

  @Override
  public abstract void write(byte[] bytes, int offset, int length) throws IOException;

  @Override
  public abstract void close() throws IOException;
}
