package dev.sluice.storage;

import dev.sluice.spi.SluiceException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of a file or directory. Unlike in a URI nothing is escaped: {@code %}, {@code ?}, {@code
 * #} and spaces stand for themselves, as they do in a Hive metastore.
 *
 * @param scheme lower-case, and {@code file} for the local disk
 * @param authority a bucket, a host and port, or empty
 * @param path starts with a slash, and ends with one only if it is the root
 */
public record Location(String scheme, String authority, String path) {
  private static final String LOCAL = "file";
  private static final Pattern URI_FORM =
      Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]+):(?://([^/]*)|(?=/))(.*)", Pattern.DOTALL);

  public Location {
    int end = path.length();
    while (end > 0 && path.charAt(end - 1) == '/') {
      end--;
    }
    path = path.substring(0, end);
    path = path.startsWith("/") ? path : "/" + path;
  }

  /**
   * Reads {@code scheme://authority/path}, {@code file:/path} or a local path.
   *
   * @throws SluiceException if the text holds a password or names another machine's disk
   */
  public static Location parse(String text) {
    Matcher uri = URI_FORM.matcher(text);
    if (!uri.matches()) {
      return of(Path.of(text));
    }
    String scheme = uri.group(1).toLowerCase(Locale.ROOT);
    String authority = uri.group(2) == null ? "" : uri.group(2);
    // A secret key may hold slashes, so its closing @ may lie past the authority.
    if (authority.matches(".*:.*@.*")
        || (scheme.startsWith("s3") && authority.contains(":") && text.contains("@"))) {
      throw SluiceException.userError(
          "A "
              + scheme
              + " location holds credentials, which plans and logs would show."
              + " Take them out of it and set them in the catalog.");
    }
    if (!scheme.equals(LOCAL)) {
      return new Location(scheme, authority, uri.group(3));
    }
    if (!authority.isEmpty() && !authority.equals("localhost")) {
      throw SluiceException.userError(
          "The location "
              + text
              + " names a host, '"
              + authority
              + "'. Write a local path with three slashes, as in file:///data.");
    }
    return new Location(LOCAL, "", uri.group(3));
  }

  /** The location of a local path. */
  public static Location of(Path path) {
    return new Location(LOCAL, "", path.toAbsolutePath().normalize().toString());
  }

  /**
   * The entry of a name in this directory.
   *
   * @throws SluiceException if the name would lead anywhere else
   */
  public Location child(String name) {
    if (name.isEmpty()
        || name.equals(".")
        || name.equals("..")
        || name.indexOf('/') >= 0
        || name.indexOf('\0') >= 0) {
      throw SluiceException.userError(
          "'"
              + name
              + "' cannot name a file in "
              + this
              + ": it would lead out of that directory. Choose another name.");
    }
    return new Location(scheme, authority, isRoot() ? "/" + name : path + "/" + name);
  }

  /** The location that some names, separated by slashes, lead to. Each must suit {@link #child}. */
  public Location resolve(String relativePath) {
    Location resolved = this;
    for (String name : relativePath.split("/", -1)) {
      resolved = resolved.child(name);
    }
    return resolved;
  }

  /** The directory that holds this entry. The root is its own parent. */
  public Location parent() {
    return new Location(scheme, authority, path.substring(0, path.lastIndexOf('/')));
  }

  /** The last name of the path. */
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public boolean isRoot() {
    return path.length() == 1;
  }

  /** Whether this lies on a disk of this machine. */
  public boolean isLocal() {
    return scheme.equals(LOCAL);
  }

  /** A local location as a path. */
  public Path toPath() {
    if (!isLocal()) {
      throw new IllegalStateException(this + " is not on a local disk");
    }
    return Path.of(path);
  }

  /** The text that {@link #parse} and Hadoop read, such as {@code file:/a} or {@code s3://b/a}. */
  @Override
  public String toString() {
    return authority.isEmpty() ? scheme + ":" + path : scheme + "://" + authority + path;
  }
}
