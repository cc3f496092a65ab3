package dev.sluice.olap.file;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.FileCache;
import dev.sluice.spi.table.TableName;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.FileStores;
import dev.sluice.storage.InputFile;
import dev.sluice.storage.Location;
import dev.sluice.storage.OutputFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A catalog's data files, in both tiers. Safe for any thread. */
public final class DataFiles implements Closeable {
  /** The catalog property that says where the cold tier lies. */
  public static final Property<String> REMOTE_URI =
      Property.location(
          "olap.remote.uri", "The S3 location to which ALTER TABLE ... COOL DOWN moves segments.");

  /** A file is let go after this long unread, in case another process has deleted it. */
  public static final Duration IDLE_TIME = Duration.ofMinutes(10);

  private static final int CACHED_FILES = 2048;

  private final Path root;
  private final Optional<Location> remote;
  private final FileStores stores;
  private final Cache<String, ByteSource> mapped =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumSize(CACHED_FILES)
          .expireAfterAccess(IDLE_TIME)
          .build();

  /** Files never change, so what the store says of one stays true. */
  private final Map<String, FileEntry> coldEntries = new ConcurrentHashMap<>();

  /** {@code root} holds a directory for each table id. */
  public DataFiles(Path root, PropertyValues properties) {
    this.root = root;
    remote = properties.find(REMOTE_URI).map(Location::parse);
    stores = new FileStores(properties);
  }

  public Path root() {
    return root;
  }

  public Path directory(String tableId) {
    return root.resolve(tableId);
  }

  /** Maps a local file, or finds it mapped. */
  public ByteSource openLocal(String tableId, String file) throws IOException {
    ByteSource source = mapped.getIfPresent(file);
    if (source == null) {
      Path path = directory(tableId).resolve(file);
      try {
        source = BufferSource.map(path);
      } catch (NoSuchFileException e) {
        throw new SluiceException(
            SluiceException.Kind.NOT_FOUND,
            "The data file "
                + path
                + " is missing. Mount olap.data.dir on every machine that reads the table, or restore the file from a backup.",
            e);
      }
      mapped.put(file, source);
    }
    return source;
  }

  /**
   * Opens a cold file, which the caller closes. With no cache its reads go straight to the store.
   */
  InputFile openCold(String tableId, String file, @Nullable FileCache cache) throws IOException {
    Location location = coldLocation(tableId, file);
    FileStore store = stores.of(location);
    FileEntry entry = coldEntries.get(file);
    if (entry == null) {
      entry =
          store
              .stat(location)
              .orElseThrow(
                  () ->
                      new SluiceException(
                          SluiceException.Kind.NOT_FOUND,
                          "The data file "
                              + location
                              + " is missing. Set olap.remote.uri to where the table was cooled down, or restore the file from a backup."));
      coldEntries.put(file, entry);
    }
    return cache == null ? store.open(entry) : store.open(entry, cache);
  }

  /** Starts a file in the tier that its name says. */
  OutputFile create(String tableId, String file) throws IOException {
    Path local = directory(tableId).resolve(file);
    if (!Files.isDirectory(directory(tableId))) {
      throw new SluiceException(
          SluiceException.Kind.NOT_FOUND,
          "The table's directory "
              + directory(tableId)
              + " is missing. Mount olap.data.dir on every machine that writes to the table.");
    }
    Location location = FileNames.isCold(file) ? coldLocation(tableId, file) : Location.of(local);
    if (FileNames.isCold(file)) {
      Files.createFile(local);
      Durable.syncDirectory(directory(tableId));
    }
    return stores.of(location).create(location);
  }

  /** Copies a local file to the cold tier, and returns the name of the copy. */
  public String copyToColdTier(String tableId, String file, String write) throws IOException {
    String copy = FileNames.newFile(write, true);
    try (OutputFile out = create(tableId, copy)) {
      Files.copy(directory(tableId).resolve(file), out);
      out.commit();
    }
    return copy;
  }

  /** The error for a change to a table that a disk or store did not take. */
  public SluiceException writeFailed(TableName table, IOException cause) {
    return new SluiceException(
        SluiceException.Kind.EXTERNAL,
        "Cannot write table "
            + table
            + " under "
            + root
            + ": "
            + cause
            + ". Check that its storage has room and can be written to, and run the statement again.",
        cause);
  }

  /** Fails unless the catalog has a cold tier. */
  public Location coldTier() {
    return remote.orElseThrow(
        () ->
            SluiceException.userError(
                "This catalog has no cold tier to keep or read cooled-down segments in. Set olap.remote.uri to an S3 location."));
  }

  /** Deletes a file from its tier. A cold file's marker goes last. */
  public void delete(String tableId, String file) throws IOException {
    forget(List.of(file));
    if (FileNames.isCold(file)) {
      Location location = coldLocation(tableId, file);
      stores.of(location).delete(location);
    }
    Files.deleteIfExists(directory(tableId).resolve(file));
  }

  /** The names of the data files and cold markers in a table's directory. */
  public List<String> list(String tableId) throws IOException {
    return Durable.list(directory(tableId)).stream()
        .filter(name -> name.endsWith(".seg") || FileNames.isCold(name))
        .toList();
  }

  /** Lets go of some files, since a mapping keeps a deleted file's space in use. */
  public void forget(Collection<String> files) {
    mapped.invalidateAll(files);
    files.forEach(coldEntries::remove);
  }

  /** Lets go of the files that have not been opened for {@link #IDLE_TIME}. */
  public void dropIdle() {
    mapped.cleanUp();
  }

  @Override
  public void close() throws IOException {
    mapped.invalidateAll();
    stores.close();
  }

  private Location coldLocation(String tableId, String file) {
    return coldTier().child(tableId).child(file);
  }
}
