package dev.sluice.hive.files;

import dev.sluice.hive.format.DataFile;
import dev.sluice.hive.hadoop.HadoopStore;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.FileCache;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.FileStores;
import dev.sluice.storage.InputFile;
import dev.sluice.storage.Location;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A catalog's file systems: the local disk and S3 directly, and all others through Hadoop. */
public final class Stores implements Closeable {
  private static final Set<String> DIRECT = Set.of("file", "s3", "s3a", "s3n");

  private final FileStores direct;
  private final List<String> hadoopResources;
  private final String user;
  private @Nullable HadoopStore hadoop;

  /** Loads none of Hadoop until a location needs it. */
  public Stores(PropertyValues properties, List<String> hadoopResources, String user) {
    this.direct = new FileStores(properties);
    this.hadoopResources = hadoopResources;
    this.user = user;
  }

  public FileStore of(Location location) {
    return DIRECT.contains(location.scheme()) ? direct.of(location) : hadoop();
  }

  /** Opens a file for a query, through the host's cache. */
  public DataFile open(FileEntry file, FileCache cache) throws IOException {
    return StoredFile.open(file, () -> of(file.location()).open(file, cache));
  }

  /** Opens a file for a look that should leave the cache as it is. */
  public DataFile open(FileEntry file) throws IOException {
    return StoredFile.open(file, () -> of(file.location()).open(file));
  }

  /** All of a small file that is still being written, whose listed length HDFS lets lag. */
  public byte[] readGrowing(FileEntry file) throws IOException {
    FileStore store = of(file.location());
    if (store instanceof HadoopStore lagging) {
      return lagging.readToEnd(file.location());
    }
    try (InputFile input = store.open(store.stat(file.location()).orElse(file))) {
      return input.stream(0).readAllBytes();
    }
  }

  /** Deletes a directory only if nothing is in it, even if a file arrives meanwhile. */
  public void deleteIfEmpty(Location directory) throws IOException {
    try {
      of(directory).delete(directory);
    } catch (DirectoryNotEmptyException e) {
      // What is in it belongs to someone else.
    }
  }

  @Override
  public synchronized void close() throws IOException {
    try (direct) {
      if (hadoop != null) {
        hadoop.close();
      }
    }
  }

  private synchronized FileStore hadoop() {
    if (hadoop == null) {
      hadoop = new HadoopStore(hadoopResources, user);
    }
    return hadoop;
  }
}
