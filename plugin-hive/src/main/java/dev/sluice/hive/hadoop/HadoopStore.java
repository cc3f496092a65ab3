package dev.sluice.hive.hadoop;

import dev.sluice.spi.SluiceException;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.InputFile;
import dev.sluice.storage.Listing;
import dev.sluice.storage.Location;
import dev.sluice.storage.OutputFile;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** The file systems that Hadoop Common knows. */
public final class HadoopStore implements FileStore {
  /** How many entries cross between threads at once. HDFS pages its listings by 1,000. */
  private static final int LISTING_STEP = 250;

  private final HadoopThreads threads = new HadoopThreads();
  private final FileSystems systems;

  /**
   * Connects to nothing until it is used.
   *
   * @param resources the paths of Hadoop's configuration files
   */
  public HadoopStore(List<String> resources, String user) {
    systems = new FileSystems(resources, user);
  }

  @Override
  public Listing list(Location directory) {
    return new Listing() {
      private final Deque<FileEntry> fetched = new ArrayDeque<>();
      private @Nullable RemoteIterator<FileStatus> rest;

      @Override
      public Optional<FileEntry> next() throws IOException {
        if (fetched.isEmpty()) {
          call(directory, this::fetch);
        }
        return Optional.ofNullable(fetched.poll());
      }

      private boolean fetch(FileSystem system, Path path) throws IOException {
        if (rest == null) {
          try {
            rest = system.listStatusIterator(path);
          } catch (FileNotFoundException e) {
            return false;
          }
        }
        while (fetched.size() < LISTING_STEP && rest.hasNext()) {
          FileStatus status = rest.next();
          if (status.getPath().toUri().getPath().equals(path.toUri().getPath())) {
            throw new NotDirectoryException(directory.toString());
          }
          fetched.add(entry(directory.child(status.getPath().getName()), status));
        }
        return true;
      }
    };
  }

  @Override
  public Optional<FileEntry> stat(Location location) throws IOException {
    try {
      return Optional.of(entry(location, call(location, FileSystem::getFileStatus)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  @Override
  public InputFile open(FileEntry file) {
    return new HadoopInput(this, file);
  }

  /** All the bytes that a file has now, whatever length its listing gave. */
  public byte[] readToEnd(Location file) throws IOException {
    return call(
        file,
        (system, path) -> {
          try (FSDataInputStream in = system.open(path)) {
            return in.readAllBytes();
          }
        });
  }

  @Override
  public OutputFile create(Location file) throws IOException {
    return new HadoopOutput(this, file, call(file, FileSystem::create));
  }

  @Override
  public void createDirectories(Location directory) throws IOException {
    if (!call(directory, FileSystem::mkdirs)) {
      throw new IOException("Cannot make the directory " + directory);
    }
  }

  @Override
  public void rename(Location from, Location to) throws IOException {
    createDirectories(to.parent());
    Path target = path(to);
    boolean moved =
        call(
            from,
            (system, source) ->
                system.rename(source, target)
                    // Hadoop reports neither a missing source nor an existing target.
                    || (system.getFileStatus(source).isFile()
                        && system.delete(target, false)
                        && system.rename(source, target)));
    if (!moved) {
      throw new IOException("Cannot move " + from + " to " + to);
    }
  }

  @Override
  public void delete(Location file) throws IOException {
    call(file, (system, path) -> system.delete(path, false));
  }

  @Override
  public void deleteTree(Location directory) throws IOException {
    call(directory, (system, path) -> system.delete(path, true));
  }

  /** Two catalogs may give one name service, or none, to different clusters. */
  @Override
  public String cacheName(Location file) {
    return file + " " + systems.identity();
  }

  @Override
  public void close() throws IOException {
    try (threads) {
      threads.close(systems);
    }
  }

  void close(Closeable stream) throws IOException {
    threads.close(stream);
  }

  /** Runs some work on Hadoop's threads, and gives its failures the form that all stores share. */
  <T> T call(Location location, Work<T> work) throws IOException {
    try {
      return threads.call(() -> work.on(systems.of(location), path(location)));
    } catch (FileNotFoundException e) {
      throw (IOException) new NoSuchFileException(location.toString()).initCause(e);
    } catch (PathIsNotEmptyDirectoryException e) {
      throw (IOException) new DirectoryNotEmptyException(location.toString()).initCause(e);
    } catch (AccessControlException e) {
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      boolean secured = reason.contains("authentication is not enabled");
      throw new SluiceException(
          secured ? SluiceException.Kind.UNSUPPORTED : SluiceException.Kind.USER_ERROR,
          "Cannot use %s: %s. %s"
              .formatted(
                  location,
                  reason,
                  secured
                      ? "Kerberos is not supported."
                      : "Grant the access, or set hive.user to a user who has it."),
          e);
    } catch (IOException e) {
      if (e instanceof NotDirectoryException || Thread.currentThread().isInterrupted()) {
        throw e;
      }
      throw failed(location, e);
    }
  }

  private static SluiceException failed(Location location, IOException cause) {
    return new SluiceException(
        SluiceException.Kind.EXTERNAL,
        "Cannot use %s: %s. Check that the file system is up, and try again."
            .formatted(location, cause.toString().lines().findFirst().orElse("")),
        cause);
  }

  static FileEntry entry(Location location, FileStatus status) {
    return status.isDirectory()
        ? FileEntry.directory(location)
        : FileEntry.file(location, status.getLen(), Long.toString(status.getModificationTime()));
  }

  private static Path path(Location location) {
    String authority = location.authority().isEmpty() ? null : location.authority();
    return new Path(location.scheme(), authority, location.path());
  }

  interface Work<T> {
    T on(FileSystem system, Path path) throws IOException;
  }
}
