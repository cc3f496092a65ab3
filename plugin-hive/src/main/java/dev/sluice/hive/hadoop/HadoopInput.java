package dev.sluice.hive.hadoop;

import dev.sluice.spi.SluiceException;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.InputFile;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file that is opened at its first read, so that one served from the cache costs no call. */
final class HadoopInput implements InputFile {
  private final HadoopStore store;
  private final FileEntry entry;
  private @Nullable FSDataInputStream stream;

  HadoopInput(HadoopStore store, FileEntry entry) {
    this.store = store;
    this.entry = entry;
  }

  @Override
  public FileEntry entry() {
    return entry;
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    checkRange(position, length);
    store.call(
        entry.location(),
        (system, path) -> {
          open(system, path).readFully(position, into, offset, length);
          return true;
        });
  }

  @Override
  public void close() throws IOException {
    FSDataInputStream open = take();
    if (open != null) {
      store.close(open);
    }
  }

  private synchronized @Nullable FSDataInputStream take() {
    FSDataInputStream open = stream;
    stream = null;
    return open;
  }

  private synchronized FSDataInputStream open(FileSystem system, Path path) throws IOException {
    if (stream == null) {
      FSDataInputStream opened = system.open(path);
      try {
        // Checked after opening, so that no other version's bytes enter the cache under this one.
        if (!entry.version().isEmpty()
            && !HadoopStore.entry(entry.location(), system.getFileStatus(path))
                .version()
                .equals(entry.version())) {
          throw new SluiceException(
              SluiceException.Kind.EXTERNAL,
              "The file %s changed after it was listed. Run the statement again."
                  .formatted(entry.location()));
        }
      } catch (IOException | RuntimeException e) {
        opened.close();
        throw e;
      }
      stream = opened;
    }
    return stream;
  }
}
