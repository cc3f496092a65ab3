package dev.sluice.storage;

/**
 * A directory, or one version of a file. A split that carries these fields opens the file without
 * asking the store about it again.
 *
 * @param version an ETag or modification time, which changes whenever the content does
 */
public record FileEntry(Location location, boolean isDirectory, long length, String version) {
  public static FileEntry file(Location location, long length, String version) {
    return new FileEntry(location, false, length, version);
  }

  public static FileEntry directory(Location location) {
    return new FileEntry(location, true, 0, "");
  }
}
