package dev.sluice.hive.acid;

import dev.sluice.hive.files.FileWalk;
import dev.sluice.hive.files.Stores;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files of one base or delta directory of a full ACID table. */
final class BucketFiles {
  private static final String SIDE_FILE = "_flush_length";
  private static final Pattern EVENTS = Pattern.compile("bucket_(\\d{1,9})(?:_(\\d{1,9}))?");
  private static final Pattern PLAIN = Pattern.compile("(\\d{1,9})_\\d+(?:_copy_\\d+)*");

  private BucketFiles() {}

  static boolean holdsEvents(Location file) {
    String name = file.name();
    return name.startsWith("bucket_") && EVENTS.matcher(name).matches();
  }

  /** The bucket that a file's name gives, if it gives one. */
  static OptionalInt bucket(Location file) {
    Matcher name = (holdsEvents(file) ? EVENTS : PLAIN).matcher(file.name());
    return name.matches() ? OptionalInt.of(Integer.parseInt(name.group(1))) : OptionalInt.empty();
  }

  /**
   * The files to read. Of several attempts at a bucket only the last counts, and a file that a
   * stream still writes counts up to the last footer that its side file records.
   */
  static List<FileEntry> list(Location directory, Stores stores, StatementContext context)
      throws IOException {
    List<FileEntry> plain = new ArrayList<>();
    Map<Integer, FileEntry> buckets = new TreeMap<>();
    Map<String, FileEntry> sideFiles = new HashMap<>();
    for (FileEntry entry : FileWalk.children(stores, directory, context)) {
      Location location = entry.location();
      if (entry.isDirectory()) {
        plain.addAll(new FileWalk(stores, location, context).toList());
      } else if (location.name().endsWith(SIDE_FILE)) {
        sideFiles.put(location.name(), entry);
      } else if (holdsEvents(location)) {
        buckets.merge(
            bucket(location).orElseThrow(), entry, (a, b) -> attempt(a) > attempt(b) ? a : b);
      } else {
        plain.add(entry);
      }
    }
    List<FileEntry> files = new ArrayList<>(plain);
    for (FileEntry file : buckets.values()) {
      FileEntry side = sideFiles.get(file.location().name() + SIDE_FILE);
      files.add(side == null ? file : flushed(file, side, stores));
    }
    files.removeIf(file -> file.length() <= 0);
    return files;
  }

  private static FileEntry flushed(FileEntry file, FileEntry side, Stores stores)
      throws IOException {
    byte[] lengths;
    try {
      lengths = stores.readGrowing(side);
    } catch (NoSuchFileException e) {
      // The stream has just closed the file, and so removed its side file.
      return stores.of(file.location()).stat(file.location()).orElse(file);
    }
    int whole = lengths.length / Long.BYTES;
    long length = whole == 0 ? 0 : ByteBuffer.wrap(lengths).getLong((whole - 1) * Long.BYTES);
    // The file grows, so it has no version. Its bytes up to this length never change.
    return FileEntry.file(file.location(), length, "");
  }

  private static int attempt(FileEntry file) {
    Matcher name = EVENTS.matcher(file.location().name());
    return name.matches() && name.group(2) != null ? Integer.parseInt(name.group(2)) : -1;
  }
}
