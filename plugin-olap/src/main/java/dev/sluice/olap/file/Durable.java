package dev.sluice.olap.file;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.encoding.Encoder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** The steps on a local disk from which atomic, durable changes are made. */
public final class Durable {
  private Durable() {}

  /** Replaces a file's content and syncs it. */
  public static void write(Path file, Encoder bytes) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      bytes.writeTo(out);
    }
    syncContent(file);
  }

  /** Renames a file in one step, in place of any at the target, and syncs the new name. */
  public static void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    syncDirectory(requireNonNull(to.getParent()));
  }

  /** Makes a directory and those above it, and syncs the name of each. */
  public static void createDirectories(Path directory) throws IOException {
    Path parent = directory.getParent();
    if (parent != null && !Files.isDirectory(directory)) {
      createDirectories(parent);
      Files.createDirectories(directory);
      syncDirectory(parent);
    }
  }

  /** Makes the names in a directory durable. */
  public static void syncDirectory(Path directory) throws IOException {
    sync(directory, true);
  }

  /** Makes a file's bytes and length durable. */
  public static void syncContent(Path file) throws IOException {
    sync(file, false);
  }

  /** The names in a directory, which are none if it is missing. */
  public static List<String> list(Path directory) throws IOException {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      entries.forEach(entry -> names.add(entry.getFileName().toString()));
    } catch (NoSuchFileException e) {
      return List.of();
    }
    return names;
  }

  /**
   * What is synced has already happened, so an interrupt must not report it as failed. This kind of
   * channel ignores interrupts.
   */
  private static void sync(Path path, boolean metadata) throws IOException {
    try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(path)) {
      channel.force(metadata);
    }
  }
}
