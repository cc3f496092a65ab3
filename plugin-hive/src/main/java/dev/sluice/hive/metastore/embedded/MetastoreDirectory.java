package dev.sluice.hive.metastore.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sluice.hive.metastore.PartitionNames;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.TableName;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.Location;
import dev.sluice.storage.OutputFile;
import dev.sluice.storage.local.LocalStore;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The files of an embedded metastore. Changes take turns under one lock, and each is a single
 * rename, append or delete, so readers need no lock and a crash leaves the old state or the new.
 */
final class MetastoreDirectory {
  private static final String FORMAT = "1";
  private static final int MAX_NAME_BYTES = 255;
  private static final String TABLE_SUFFIX = ".table";

  private final Path root;
  private final FileStore disk = new LocalStore();

  MetastoreDirectory(Path root) throws IOException {
    this.root = root;
    checkFormat();
  }

  static SluiceException damaged(Path file, String cause) {
    return new SluiceException(
        SluiceException.Kind.CORRUPT_DATA,
        "The metastore file %s is damaged: %s. Restore it from a backup.".formatted(file, cause));
  }

  /**
   * Whether a table's file and its schema's directory have names that are short enough to exist.
   */
  static boolean isPossible(Path table) {
    int names = table.getNameCount();
    return Stream.of(table.getName(names - 2), table.getName(names - 1))
        .allMatch(name -> name.toString().getBytes(UTF_8).length <= MAX_NAME_BYTES);
  }

  /** Refuses a new table's file or schema's directory whose name is too long once it is escaped. */
  static void checkPossible(Path file, String name) {
    if (!isPossible(file)) {
      throw SluiceException.userError(
          "The name '%s' is too long for the embedded metastore, where punctuation takes three of a file name's %s bytes. Choose a shorter one."
              .formatted(name, MAX_NAME_BYTES));
    }
  }

  Path schema(String schema) {
    return root.resolve("schemas").resolve(fileName(schema));
  }

  Path table(TableName name) {
    return schema(name.schema()).resolve(fileName(name.table()) + TABLE_SUFFIX);
  }

  /** The log is named for one life of a table, so that no later table inherits it. */
  Path partitions(String tableId) {
    return root.resolve("partitions").resolve(fileName(tableId));
  }

  List<String> schemas() throws IOException {
    return names(root.resolve("schemas"), "");
  }

  List<String> tables(String schema) throws IOException {
    return names(schema(schema), TABLE_SUFFIX);
  }

  Optional<String> read(Path file) throws IOException {
    try {
      return Optional.of(Files.readString(file));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /** Puts a whole file in place. Only under the lock. */
  void write(Path file, String text) throws IOException {
    Location pending = Location.of(root.resolve("pending"));
    try (OutputFile out = disk.create(pending)) {
      out.write(text.getBytes(UTF_8));
      out.commit();
    }
    disk.rename(pending, Location.of(file));
  }

  void createSchema(String schema) throws IOException {
    disk.createDirectories(Location.of(schema(schema)));
  }

  void deleteSchema(String schema) throws IOException {
    disk.deleteTree(Location.of(schema(schema)));
  }

  /** Makes a change while no other thread or process does. */
  void change(Change change) throws IOException {
    disk.createDirectories(Location.of(root));
    Path lock = root.toRealPath().resolve("lock");
    // A file lock belongs to the whole process. An interned string is the one monitor that other
    // catalogs, and other loaded copies of this plugin, can share.
    synchronized (lock.toString().intern()) {
      try (FileChannel channel = FileChannel.open(lock, CREATE, WRITE);
          FileLock held = channel.lock()) {
        // A later version may have taken the directory over since it was opened.
        checkFormat();
        if (!Files.exists(root.resolve("format"))) {
          write(root.resolve("format"), FORMAT + "\n");
        }
        change.make();
      }
    }
  }

  private void checkFormat() throws IOException {
    String format = read(root.resolve("format")).orElse(FORMAT).strip();
    if (!format.equals(FORMAT)) {
      throw new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          "The metastore in %s has format %s, and this version reads format %s. Upgrade Sluice."
              .formatted(root, format, FORMAT));
    }
  }

  private List<String> names(Path directory, String suffix) throws IOException {
    return disk.list(Location.of(directory)).toList().stream()
        .map(entry -> entry.location().name())
        .filter(name -> name.endsWith(suffix) && !name.startsWith("."))
        .map(name -> PartitionNames.unescape(name.substring(0, name.length() - suffix.length())))
        .toList();
  }

  private static String fileName(String name) {
    return name.isEmpty() ? "%" : PartitionNames.escape(name).replace(".", "%2E");
  }

  interface Change {
    void make() throws IOException;
  }
}
