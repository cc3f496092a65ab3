package dev.sluice.spi.context;

import java.io.IOException;

/**
 * The host's disk cache for remote files. It reads straight from the source when caching is off.
 * Maintenance that reads each byte once should not use it. Safe for any thread.
 *
 * @since 14.0
 */
public interface FileCache {
  /** Fills {@code length} bytes of {@code into} from the file's {@code position}. */
  void read(Key file, Source source, long position, byte[] into, int offset, int length)
      throws IOException;

  /**
   * One version of a file.
   *
   * @param location unique across servers, and free of secrets
   * @param version an ETag or modification time, which changes whenever the content does
   */
  record Key(String location, long length, String version) {}

  /** Reads the version of the file that the key names, or fails. */
  interface Source {
    /** Fills {@code length} bytes of {@code into} from the file's {@code position}. */
    void read(long position, byte[] into, int offset, int length) throws IOException;
  }
}
