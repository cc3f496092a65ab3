package dev.sluice.storage;

import dev.sluice.spi.context.FileCache;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;

/**
 * One kind of file system. Safe for any thread.
 *
 * <p>A missing file is a {@link NoSuchFileException} in every store. A store retries what is worth
 * retrying, so callers need not.
 */
public interface FileStore extends Closeable {
  /** Lists the entries directly in a directory. A missing directory has none. */
  Listing list(Location directory) throws IOException;

  /** The file or directory at a location, if there is one. */
  Optional<FileEntry> stat(Location location) throws IOException;

  /** Opens a file for reads that go straight to the store, as those of maintenance should. */
  InputFile open(FileEntry file) throws IOException;

  /** Opens a file for a query: if it is remote, its reads go through the host's cache. */
  default InputFile open(FileEntry file, FileCache cache) throws IOException {
    InputFile direct = open(file);
    return file.location().isLocal()
        ? direct
        : new CachedFile(
            direct,
            new FileCache.Key(cacheName(file.location()), file.length(), file.version()),
            cache);
  }

  /** A name for a file that no file on another server has. */
  default String cacheName(Location file) {
    return file.toString();
  }

  /** Starts writing a file, in place of any that is there. Missing directories are made. */
  OutputFile create(Location file) throws IOException;

  /** Makes a directory and those above it, unless they exist. */
  void createDirectories(Location directory) throws IOException;

  /**
   * Moves a file within this store, in place of any at the target. Missing directories are made.
   * The target appears whole or not at all.
   */
  void rename(Location from, Location to) throws IOException;

  /** Deletes a file, if it exists. */
  void delete(Location file) throws IOException;

  /** Deletes a directory and all in it, if it exists. Links are not followed. */
  void deleteTree(Location directory) throws IOException;

  @Override
  default void close() throws IOException {}
}
