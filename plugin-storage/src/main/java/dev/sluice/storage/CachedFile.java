package dev.sluice.storage;

import dev.sluice.spi.context.FileCache;
import java.io.IOException;

/** A remote file whose reads go through the host's cache. */
record CachedFile(InputFile direct, FileCache.Key key, FileCache cache) implements InputFile {
  @Override
  public FileEntry entry() {
    return direct.entry();
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    checkRange(position, length);
    cache.read(key, direct::read, position, into, offset, length);
  }

  @Override
  public void close() throws IOException {
    direct.close();
  }
}
