package dev.sluice.surface;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The folder of records, and the list of those that are frozen, with the digest of each. */
final class Records {
  private static final String SUFFIX = ".api";

  private final Path folder;
  private final Path frozenList;
  private final Map<Version, byte[]> compiled = new HashMap<>();

  Records(Path folder) {
    this.folder = folder;
    this.frozenList = folder.resolve("frozen.sha256");
  }

  NavigableSet<Version> versions() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(SUFFIX))
          .map(Records::versionOf)
          .collect(Collectors.toCollection(TreeSet::new));
    }
  }

  byte[] jar(Version version) throws IOException {
    byte[] jar = compiled.get(version);
    if (jar == null) {
      jar = new ApiRecord(file(version)).compile();
      compiled.put(version, jar);
    }
    return jar;
  }

  void write(Version version, String text) throws IOException {
    compiled.remove(version);
    Files.writeString(file(version), text);
  }

  boolean isFrozen(Version version) throws IOException {
    return frozen().containsKey(version);
  }

  void checkFrozenAreIntact() throws IOException {
    for (Map.Entry<Version, String> entry : frozen().entrySet()) {
      Version version = entry.getKey();
      if (!Files.exists(file(version)) || !digest(version).equals(entry.getValue())) {
        throw new GateFailure(
            "The record "
                + file(version)
                + " has changed, but API "
                + version
                + " is released and frozen."
                + " Restore it from version control, and give the change a new version.");
      }
    }
  }

  /** Lists every record as {@code sha256sum} would. */
  void freezeAll() throws IOException {
    StringBuilder list = new StringBuilder();
    for (Version version : versions()) {
      list.append(digest(version)).append("  ").append(version).append(SUFFIX).append('\n');
    }
    Files.writeString(frozenList, list);
  }

  private Map<Version, String> frozen() throws IOException {
    Map<Version, String> digests = new TreeMap<>();
    for (String line : Files.readAllLines(frozenList)) {
      String[] parts = line.split("\\s+", 2);
      if (parts.length == 2) {
        digests.put(versionOf(parts[1]), parts[0]);
      }
    }
    return digests;
  }

  /** A checkout may have changed the line ends. */
  private String digest(Version version) throws IOException {
    byte[] text = Files.readString(file(version)).replace("\r\n", "\n").getBytes(UTF_8);
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private Path file(Version version) {
    return folder.resolve(version + SUFFIX);
  }

  private static Version versionOf(String fileName) {
    return Version.parse(fileName.replace(SUFFIX, ""));
  }
}
