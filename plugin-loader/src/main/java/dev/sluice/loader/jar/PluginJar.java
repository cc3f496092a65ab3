package dev.sluice.loader.jar;

import dev.sluice.spi.SluiceException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** One open jar of a plugin. Safe for any thread. */
public final class PluginJar implements Closeable {
  private final Path origin;
  private final JarFile file;

  private PluginJar(Path origin, Path opened, int mode) throws IOException {
    this.origin = origin;
    this.file = new JarFile(opened.toFile(), /* verify= */ false, mode, Runtime.version());
  }

  /** Opens the file itself, for a short look. */
  static PluginJar open(Path jar) throws IOException {
    return new PluginJar(jar, jar, ZipFile.OPEN_READ);
  }

  /**
   * Opens a private copy, so that the file may be overwritten while classes still load. The copy is
   * unlinked once it is open, and so does not outlive even a killed process.
   */
  static PluginJar openCopy(Path jar) throws IOException {
    Path copy;
    try (FileChannel from = FileChannel.open(jar)) {
      copy = copy(from);
    }
    try {
      return new PluginJar(jar, copy, ZipFile.OPEN_READ | ZipFile.OPEN_DELETE);
    } catch (IOException e) {
      Files.deleteIfExists(copy);
      throw e;
    }
  }

  private static Path copy(FileChannel from) throws IOException {
    Path copy = null;
    try {
      copy = Files.createTempFile("sluice-plugin-", ".jar");
      try (FileChannel to = FileChannel.open(copy, StandardOpenOption.WRITE)) {
        for (long moved = 1; moved > 0; ) {
          moved = from.transferTo(to.position(), Integer.MAX_VALUE, to);
        }
      }
      return copy;
    } catch (IOException e) {
      if (copy != null) {
        Files.deleteIfExists(copy);
      }
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      // No fault of the plugin, so it is not refused, and its next use tries again.
      throw new SluiceException(
          SluiceException.Kind.EXTERNAL,
          "Cannot copy a plugin's jars to the temporary directory ("
              + e
              + "). Make room there, or point java.io.tmpdir at a writable directory.",
          e);
    }
  }

  /** Where the jar was found. */
  public Path origin() {
    return origin;
  }

  /** The jar's file name. */
  public String name() {
    return origin.getFileName().toString();
  }

  /** A main attribute of the manifest. */
  public @Nullable String attribute(String name) throws IOException {
    Manifest manifest = file.getManifest();
    return manifest == null ? null : manifest.getMainAttributes().getValue(name);
  }

  public boolean contains(String entry) {
    return file.getEntry(entry) != null;
  }

  /** The names of the entries that this JVM would use. */
  public List<String> entries() {
    return file.versionedStream().map(JarEntry::getName).toList();
  }

  /** The content of an entry that the jar {@link #contains}. */
  public byte[] read(String entry) throws IOException {
    try (InputStream in = stream(entry)) {
      return in.readAllBytes();
    }
  }

  /** The start of an entry that the jar {@link #contains}. */
  public byte[] read(String entry, int maxBytes) throws IOException {
    try (InputStream in = stream(entry)) {
      return in.readNBytes(maxBytes);
    }
  }

  InputStream stream(String entry) throws IOException {
    JarEntry found = file.getJarEntry(entry);
    if (found == null) {
      throw new NoSuchFileException(origin + "!/" + entry);
    }
    return file.getInputStream(found);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
