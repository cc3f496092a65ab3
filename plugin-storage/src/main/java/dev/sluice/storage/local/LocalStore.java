package dev.sluice.storage.local;

import dev.sluice.storage.FileEntry;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.InputFile;
import dev.sluice.storage.Listing;
import dev.sluice.storage.Location;
import dev.sluice.storage.OutputFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The local file system. Listing costs one system call for each entry, and opening costs one. */
public final class LocalStore implements FileStore {
  @Override
  @SuppressWarnings("StreamResourceLeak") // The listing closes it.
  public Listing list(Location directory) throws IOException {
    DirectoryStream<Path> stream;
    try {
      stream = Files.newDirectoryStream(directory.toPath());
    } catch (NoSuchFileException e) {
      return Optional::empty;
    }
    Iterator<Path> paths = stream.iterator();
    return new Listing() {
      @Override
      public Optional<FileEntry> next() throws IOException {
        try {
          while (paths.hasNext()) {
            Path path = paths.next();
            Optional<FileEntry> entry =
                stat(new Location(directory.scheme(), "", path.toString()), path);
            if (entry.isPresent()) {
              return entry;
            } else if (Files.isSymbolicLink(path)) {
              // Listed, so that whoever reads it fails and does not just find fewer rows.
              return Optional.of(FileEntry.file(Location.of(path), 1, ""));
            }
          }
          return Optional.empty();
        } catch (DirectoryIteratorException e) {
          throw new IOException("Cannot list " + directory + ": " + e.getCause(), e);
        }
      }

      @Override
      public void close() throws IOException {
        stream.close();
      }
    };
  }

  @Override
  public Optional<FileEntry> stat(Location location) throws IOException {
    return stat(location, location.toPath());
  }

  @Override
  public InputFile open(FileEntry file) throws IOException {
    return new LocalInput(file);
  }

  @Override
  public OutputFile create(Location file) throws IOException {
    createDirectories(file.parent());
    return new LocalOutput(file);
  }

  @Override
  public void createDirectories(Location directory) throws IOException {
    if (!Files.isDirectory(directory.toPath())) {
      createDirectories(directory.parent());
      Files.createDirectories(directory.toPath());
      syncEntryOf(directory);
    }
  }

  @Override
  public void rename(Location from, Location to) throws IOException {
    createDirectories(to.parent());
    Files.move(from.toPath(), to.toPath(), StandardCopyOption.ATOMIC_MOVE);
    syncEntryOf(to);
  }

  @Override
  public void delete(Location file) throws IOException {
    Files.deleteIfExists(file.toPath());
  }

  @Override
  public void deleteTree(Location directory) throws IOException {
    Files.walkFileTree(
        directory.toPath(),
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            Files.deleteIfExists(file);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure)
              throws IOException {
            if (failure instanceof NoSuchFileException) {
              return FileVisitResult.CONTINUE;
            }
            throw failure;
          }

          @Override
          public FileVisitResult postVisitDirectory(Path emptied, @Nullable IOException failure)
              throws IOException {
            if (failure != null) {
              throw failure;
            }
            Files.deleteIfExists(emptied);
            return FileVisitResult.CONTINUE;
          }
        });
  }

  /** Makes the directory entry of a new file survive a power cut. */
  static void syncEntryOf(Location location) throws IOException {
    try (FileChannel directory = FileChannel.open(location.parent().toPath())) {
      directory.force(true);
    }
  }

  static FileEntry entry(Location location, Path path) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    return attributes.isDirectory()
        ? FileEntry.directory(location)
        : FileEntry.file(
            location,
            attributes.size(),
            Long.toString(attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS)));
  }

  private static Optional<FileEntry> stat(Location location, Path path) throws IOException {
    try {
      return Optional.of(entry(location, path));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }
}
