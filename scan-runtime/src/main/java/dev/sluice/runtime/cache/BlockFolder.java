package dev.sluice.runtime.cache;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps the blocks in a folder within a size, dropping the least recently used first.
 *
 * <p>The folder is the truth: a file's modification time is its last use, which is how the order
 * outlives a restart. Reads go straight to the files. The order is loaded for the first write, and
 * again after each sixteenth of the size has been written, to take in what other processes did.
 */
final class BlockFolder {
  private static final int SURVEYS_PER_FILL = 16;
  private static final int DISK_BLOCK = 4096;

  private final Path folder;
  private final long maxBytes;
  // The sizes by name, least recently used first.
  private final Map<String, Long> sizes = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
  private final Set<String> beingWritten = new HashSet<>();
  private final AtomicLong lastUseMicros = new AtomicLong();
  private long limit;
  private long usedBytes;
  private long bytesUntilSurvey;

  private record Found(String name, long size, FileTime used) {}

  BlockFolder(CacheOptions options) {
    folder = options.folder();
    maxBytes = options.maxBytes();
  }

  boolean contains(Block block) {
    return Files.exists(folder.resolve(block.name()));
  }

  /** Copies the block's bytes {@code from..to}, unless it is missing or damaged. */
  boolean read(Block block, int from, int to, byte[] into, int offset) {
    Path path = folder.resolve(block.name());
    try {
      BlockFile.read(path, block, from, to, into, offset);
    } catch (IOException e) {
      return false;
    }
    touch(path);
    synchronized (this) {
      sizes.computeIfPresent(block.name(), (name, size) -> size);
    }
    return true;
  }

  /** Stores a block that no other thread is storing, if it can fit. */
  void write(Block block, byte[] bytes, int offset) throws IOException {
    String name = block.name();
    if (!reserve(name, onDisk(BlockFile.size(block)))) {
      return;
    }
    Path path = folder.resolve(name);
    boolean written = false;
    try {
      BlockFile.write(path, block, bytes, offset);
      touch(path);
      written = true;
    } finally {
      release(name, written);
    }
  }

  private synchronized boolean reserve(String name, long size) throws IOException {
    if (bytesUntilSurvey <= 0) {
      survey();
    }
    bytesUntilSurvey -= size;
    if (size > limit) {
      return false;
    }
    forget(name);
    Iterator<Map.Entry<String, Long>> oldest = sizes.entrySet().iterator();
    while (usedBytes + size > limit && oldest.hasNext()) {
      Map.Entry<String, Long> entry = oldest.next();
      if (!beingWritten.contains(entry.getKey())) {
        Files.deleteIfExists(folder.resolve(entry.getKey()));
        usedBytes -= entry.getValue();
        oldest.remove();
      }
    }
    if (usedBytes + size > limit) {
      return false;
    }
    sizes.put(name, size);
    beingWritten.add(name);
    usedBytes += size;
    return true;
  }

  private synchronized void release(String name, boolean written) throws IOException {
    beingWritten.remove(name);
    if (!written) {
      forget(name);
      if (!Files.isDirectory(folder)) {
        bytesUntilSurvey = 0;
      }
      Files.deleteIfExists(folder.resolve(name));
    }
  }

  private void forget(String name) {
    Long size = sizes.remove(name);
    usedBytes -= size == null ? 0 : size;
  }

  /** Learns what the folder holds. Files that are not blocks are neither counted nor deleted. */
  private void survey() throws IOException {
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      // Blocks are users' data, fetched with this user's credentials.
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
    List<Found> found = new ArrayList<>();
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder)) {
      for (Path path : paths) {
        String name = path.getFileName().toString();
        if (Block.NAME.matcher(name).matches() && !beingWritten.contains(name)) {
          look(path).ifPresent(found::add);
        }
      }
    }
    found.sort(Comparator.comparing(Found::used));
    sizes.keySet().retainAll(beingWritten);
    found.forEach(file -> sizes.put(file.name(), file.size()));
    usedBytes = sizes.values().stream().mapToLong(Long::longValue).sum();
    // On a disk that is filling up, the cache leaves a tenth of what it could take to others.
    limit = Math.min(maxBytes, (usedBytes + folder.toFile().getUsableSpace()) / 10 * 9);
    bytesUntilSurvey = limit / SURVEYS_PER_FILL;
  }

  private static Optional<Found> look(Path path) throws IOException {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return Optional.of(
          new Found(path.getFileName().toString(), onDisk(file.size()), file.lastModifiedTime()));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  private void touch(Path path) {
    long now = TimeUnit.MILLISECONDS.toMicros(System.currentTimeMillis());
    try {
      Files.setLastModifiedTime(
          path,
          FileTime.from(
              lastUseMicros.updateAndGet(last -> Math.max(now, last + 1)), TimeUnit.MICROSECONDS));
    } catch (IOException e) {
      // The block has just been dropped, or the folder is read-only: only its order suffers.
    }
  }

  private static long onDisk(long size) {
    return (size + DISK_BLOCK - 1) / DISK_BLOCK * DISK_BLOCK;
  }
}
