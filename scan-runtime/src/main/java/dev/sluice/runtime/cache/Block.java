package dev.sluice.runtime.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.context.FileCache;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * An aligned megabyte of one version of a file, or the shorter rest at its end.
 *
 * @param file a digest of the file's location, length and version
 */
record Block(String file, long fileLength, long index) {
  static final int BYTES = 1 << 20;
  static final Pattern NAME = Pattern.compile("[0-9a-f]{40}-\\d+\\.block");

  /** The block that holds a position. */
  static Block at(FileCache.Key key, long position) {
    try {
      String identity =
          key.length() + " " + key.version().length() + " " + key.version() + key.location();
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(identity.getBytes(UTF_8));
      return new Block(HexFormat.of().formatHex(digest, 0, 20), key.length(), position / BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  String name() {
    return file + "-" + index + ".block";
  }

  long start() {
    return index * BYTES;
  }

  long end() {
    return start() + length();
  }

  int length() {
    return (int) Math.min(BYTES, fileLength - start());
  }

  Block next() {
    return new Block(file, fileLength, index + 1);
  }
}
