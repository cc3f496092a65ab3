package dev.sluice.storage;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/**
 * An open file. Reads may run on several threads at once, but interrupting one may close the file
 * for all, so do not share it between statements.
 */
public interface InputFile extends Closeable {
  /** The version of the file that was opened. */
  FileEntry entry();

  /**
   * Fills {@code length} bytes of {@code into} from the file's {@code position}.
   *
   * @throws EOFException if the file ends first
   */
  void read(long position, byte[] into, int offset, int length) throws IOException;

  /** Reads some bytes into a new array, which is made only if the file is long enough. */
  default byte[] read(long position, int length) throws IOException {
    checkRange(position, length);
    byte[] bytes = new byte[length];
    read(position, bytes, 0, length);
    return bytes;
  }

  /**
   * The bytes from a position to the end, fetched ahead in growing steps. Closing the stream leaves
   * the file open.
   */
  default InputStream stream(long position) {
    return new SequentialInput(this, position);
  }

  default long length() {
    return entry().length();
  }

  /** Throws unless a range lies within the file. */
  default void checkRange(long position, long length) throws EOFException {
    if (position < 0 || length < 0 || position > length() - length) {
      throw new EOFException(
          "Cannot read "
              + length
              + " bytes at "
              + position
              + " of "
              + entry().location()
              + ", which has "
              + length()
              + ". The file is damaged or was cut short.");
    }
  }

  @Override
  default void close() throws IOException {}
}
