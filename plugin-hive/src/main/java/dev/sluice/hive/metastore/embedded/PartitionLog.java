package dev.sluice.hive.metastore.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sluice.hive.metastore.PartitionNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.CRC32;

/**
 * A table's partitions, as a file that only grows, so that adding one costs the same in any table.
 *
 * <p>A change is some lines and then {@code =CHECKSUM} of them. {@code +NAME} adds a partition in
 * its usual directory, {@code +NAME<tab>LOCATION} one elsewhere, and {@code -NAME} drops one. What
 * follows the last checksum's line is a change that a crash cut short: readers ignore it and the
 * next writer cuts it off. Every read first catches up with the file, so none is stale.
 */
final class PartitionLog {
  private final Path file;
  private final NavigableMap<String, String> locations = new TreeMap<>();
  private long consumed;

  PartitionLog(Path file) {
    this.file = file;
  }

  /** At most {@code limit} of the names that start with a prefix, in order. */
  synchronized List<String> names(String prefix, int limit) throws IOException {
    catchUp();
    List<String> names = new ArrayList<>();
    for (String name : locations.tailMap(prefix).keySet()) {
      if (names.size() == limit || !name.startsWith(prefix)) {
        break;
      }
      names.add(name);
    }
    return names;
  }

  /** The stored location of each of the names that exists. It is empty for the usual directory. */
  synchronized Map<String, String> find(Collection<String> names) throws IOException {
    catchUp();
    Map<String, String> found = new LinkedHashMap<>();
    for (String name : names) {
      String location = locations.get(name);
      if (location != null) {
        found.put(name, location);
      }
    }
    return found;
  }

  /** Adds names with their stored locations. Only under the directory's lock. */
  void add(Map<String, String> added) throws IOException {
    StringBuilder lines = new StringBuilder();
    added.forEach(
        (name, location) ->
            lines
                .append('+')
                .append(name)
                .append(location.isEmpty() ? "" : "\t" + PartitionNames.escape(location))
                .append('\n'));
    append(lines.toString());
  }

  /** Only under the directory's lock. */
  void drop(String name) throws IOException {
    append("-" + name + "\n");
  }

  /** Some lines and the line that closes them. */
  static String change(String lines) {
    CRC32 checksum = new CRC32();
    checksum.update(lines.getBytes(UTF_8));
    return lines + "=" + HexFormat.of().toHexDigits((int) checksum.getValue()) + "\n";
  }

  private synchronized void append(String lines) throws IOException {
    catchUp();
    ByteBuffer change = ByteBuffer.wrap(change(lines).getBytes(UTF_8));
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      channel.truncate(consumed).position(consumed);
      while (change.hasRemaining()) {
        channel.write(change);
      }
      channel.force(false);
    }
  }

  private void catchUp() throws IOException {
    if (Files.size(file) == consumed) {
      return;
    }
    byte[] tail;
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(consumed);
      tail = in.readAllBytes();
    }
    for (int start = 0, line = 0, at = 0; at < tail.length; at++) {
      if (tail[at] == '\n') {
        if (tail[line] != '+' && tail[line] != '-') {
          applyChange(
              new String(tail, start, line - start, UTF_8),
              new String(tail, start, at + 1 - start, UTF_8));
          consumed += at + 1 - start;
          start = at + 1;
        }
        line = at + 1;
      }
    }
  }

  private void applyChange(String lines, String stored) {
    if (!change(lines).equals(stored)) {
      throw MetastoreDirectory.damaged(
          file, "the change at byte " + consumed + " does not match its checksum");
    }
    lines.lines().forEach(this::apply);
  }

  private void apply(String line) {
    int tab = line.indexOf('\t');
    String name = line.substring(1, tab < 1 ? line.length() : tab);
    if (line.charAt(0) == '+') {
      locations.put(name, tab < 0 ? "" : PartitionNames.unescape(line.substring(tab + 1)));
    } else {
      locations.remove(name);
    }
  }
}
