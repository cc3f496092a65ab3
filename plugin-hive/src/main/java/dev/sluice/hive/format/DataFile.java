package dev.sluice.hive.format;

import java.io.Closeable;
import java.io.IOException;

/** The bytes of one version of a file. Used by one thread at a time. */
public interface DataFile extends Closeable {
  /** Where the file is, for messages. Its ending names the compression of a text file. */
  String location();

  long length();

  /** Whether each read pays a network's latency, so that a few large reads beat many small ones. */
  boolean isRemote();

  /** Fills {@code length} bytes of {@code into} from the file's {@code position}, or fails. */
  void read(long position, byte[] into, int offset, int length) throws IOException;
}
