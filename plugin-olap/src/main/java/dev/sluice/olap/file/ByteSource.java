package dev.sluice.olap.file;

import dev.sluice.olap.encoding.Damage;
import dev.sluice.olap.encoding.Decoder;
import java.io.IOException;

/** The bytes of one data file. {@code toString} names the file, for errors. */
public interface ByteSource {
  /** Fills {@code length} bytes of {@code into} from the file's {@code position}. */
  void read(long position, byte[] into, int offset, int length) throws IOException;

  /** A source for one thread that makes small ascending reads up to {@code end}. */
  default ByteSource readingAhead(long end) {
    return this;
  }

  long length();

  /** Reads and checks a frame into an array of its own. */
  default Decoder readFrame(long position, int length) throws IOException {
    checkRange(position, length);
    byte[] padded = new byte[length + Decoder.PADDING];
    read(position, padded, 0, length);
    return Decoder.ofFrame(padded, length);
  }

  /** Fails, naming the file, unless it holds a range. */
  default void checkRange(long position, int length) {
    if (position < 0 || length < 0 || position > length() - length) {
      throw Damage.inFile(this, new IllegalArgumentException("it is cut short"));
    }
  }
}
