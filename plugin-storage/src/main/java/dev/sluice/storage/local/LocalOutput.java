package dev.sluice.storage.local;

import dev.sluice.storage.FileEntry;
import dev.sluice.storage.Location;
import dev.sluice.storage.OutputFile;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;

/**
 * A local file being written. Others can see it from the start, so stage it under a hidden name.
 */
final class LocalOutput extends OutputFile {
  private static final int BUFFER_BYTES = 64 << 10;

  private final Location location;
  private final FileOutputStream file;
  private final OutputStream buffered;
  private long position;
  private boolean ended;

  LocalOutput(Location location) throws IOException {
    this.location = location;
    this.file = new FileOutputStream(location.toPath().toFile());
    this.buffered = new BufferedOutputStream(file, BUFFER_BYTES);
  }

  @Override
  public void write(int b) throws IOException {
    buffered.write(b);
    position++;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    buffered.write(bytes, offset, length);
    position += length;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public FileEntry commit() throws IOException {
    buffered.flush();
    file.getFD().sync();
    file.close();
    LocalStore.syncEntryOf(location);
    ended = true;
    return LocalStore.entry(location, location.toPath());
  }

  @Override
  public void close() throws IOException {
    if (!ended) {
      ended = true;
      file.close();
      Files.deleteIfExists(location.toPath());
    }
  }
}
