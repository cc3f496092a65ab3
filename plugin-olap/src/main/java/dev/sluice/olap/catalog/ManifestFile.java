package dev.sluice.olap.catalog;

import dev.sluice.olap.encoding.Damage;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.olap.encoding.Format;
import dev.sluice.olap.file.Durable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table's manifest, as far as it has been read. Immutable.
 *
 * <p>The file holds one version in full, and then a {@link CommitLog} of the edits since. When the
 * log is full, a new file takes its place. A log is at least twice as long as the version before
 * it, so those rewrites add a fixed amount to each commit.
 *
 * @param manifest the version after the records so far
 * @param next where the next record goes
 * @param checked whether the rest of the log has been searched for records beyond a lost one
 */
record ManifestFile(Header header, Manifest manifest, long next, boolean checked) {
  /** "SLMF" as a little-endian int. */
  private static final int MAGIC = 0x464D4C53;

  private static final int HEADER_BYTES = 36;

  /**
   * A table's log starts this small, and doubles at each rewrite until it is that of a busy one.
   */
  private static final int FIRST_LOG_BLOCKS = 8;

  private static final int BUSY_LOG_BLOCKS = 256;

  /** Tells a manifest file from every other. {@code version} is the one that it holds in full. */
  record Header(long tableId, long version, int versionBytes, int logBlocks) {
    static Header read(RandomAccessFile file, Path path) throws IOException {
      Decoder in = CommitLog.readFrame(file, HEADER_BYTES);
      Format.check(in, MAGIC, path);
      return new Header(in.readLong(), in.readLong(), in.readInt(), in.readInt());
    }

    long logStart() {
      return CommitLog.toBlocks((long) HEADER_BYTES + versionBytes);
    }

    long end() {
      return logStart() + (long) logBlocks * CommitLog.BLOCK_BYTES;
    }
  }

  /** Writes and syncs the manifest of a new table. */
  static ManifestFile create(Path path, Manifest manifest) throws IOException {
    return write(path, manifest, FIRST_LOG_BLOCKS);
  }

  /** Reads the version that a file holds in full, and none of its log. Empty if it is missing. */
  static Optional<ManifestFile> open(Path path) throws IOException {
    return reading(path, file -> readStart(file, Header.read(file, path)));
  }

  /** The table id in a manifest that may be damaged elsewhere. Empty if it is missing. */
  static Optional<String> tableIdOf(Path path) throws IOException {
    return reading(
        path,
        file -> {
          byte[] start = new byte[HEADER_BYTES];
          file.readFully(start, 0, (int) Math.min(HEADER_BYTES, file.length()));
          return HexFormat.of()
              .toHexDigits(new Decoder(start, Long.BYTES, HEADER_BYTES).readLong());
        });
  }

  /** Reads what is new at a path: further records, or another file. Empty if it is missing. */
  Optional<ManifestFile> refresh(Path path) throws IOException {
    return reading(
        path,
        file -> {
          Header now = Header.read(file, path);
          return (now.equals(header) ? this : readStart(file, now)).readLog(file);
        });
  }

  /** Adds the next version to the log and syncs it, unless there is no room. */
  Optional<ManifestFile> append(Path path, Edit edit) throws IOException {
    Encoder record = edit.write(new Encoder(), edit.schema().orElse(manifest.schema()));
    long end = next + CommitLog.room(record.size());
    if (end > header.end()) {
      return Optional.empty();
    }
    ManifestFile appended = new ManifestFile(header, manifest.after(edit), end, checked);
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      CommitLog.write(file, next, record);
    }
    Durable.syncContent(path);
    return Optional.of(appended);
  }

  /** Writes and syncs the file that is to replace this one. */
  ManifestFile writeSuccessor(Path path, Manifest version) throws IOException {
    return write(path, version, Math.min(BUSY_LOG_BLOCKS, 2 * header.logBlocks()));
  }

  private static ManifestFile write(Path path, Manifest manifest, int leastBlocks)
      throws IOException {
    Encoder version = manifest.whole().write(new Encoder(), manifest.schema());
    version
        .writeList(
            manifest.retired.entrySet(),
            file -> version.writeString(file.getKey()).writeVarint(file.getValue()))
        .seal(0);
    Header header =
        new Header(
            HexFormat.fromHexDigitsToLong(manifest.tableId()),
            manifest.version(),
            version.size(),
            Math.max(leastBlocks, version.size() / (CommitLog.BLOCK_BYTES / 2) + 1));
    Encoder out =
        new Encoder()
            .writeInt(MAGIC)
            .writeInt(Format.VERSION)
            .writeLong(header.tableId())
            .writeLong(header.version())
            .writeInt(header.versionBytes())
            .writeInt(header.logBlocks())
            .seal(0)
            .writeRaw(version.array(), 0, version.size());
    CommitLog.writeBlank(out.writeZeros((int) header.logStart() - out.size()), header.logBlocks());
    Durable.write(path, out);
    return new ManifestFile(header, manifest, header.logStart(), true);
  }

  /** Reads what follows the header. */
  private static ManifestFile readStart(RandomAccessFile file, Header header) throws IOException {
    Decoder.check(
        header.versionBytes() > 0 && header.logBlocks() > 0 && header.end() == file.length(),
        "it has the wrong length");
    Decoder in = CommitLog.readFrame(file, header.versionBytes());
    Manifest manifest =
        Manifest.of(
            HexFormat.of().toHexDigits(header.tableId()),
            Edit.read(in, Optional.empty()),
            in.readMap(in::readString, in::readVarint));
    return new ManifestFile(header, manifest, header.logStart(), false);
  }

  private ManifestFile readLog(RandomAccessFile file) throws IOException {
    Manifest version = manifest;
    long position = next;
    for (Optional<Decoder> record = CommitLog.read(file, position, header.end());
        record.isPresent();
        record = CommitLog.read(file, position, header.end())) {
      position += CommitLog.room(record.get().remaining());
      version = version.after(Edit.read(record.get(), Optional.of(version.schema())));
    }
    if (!checked) {
      CommitLog.checkEndsAt(file, position, header.end());
    }
    return new ManifestFile(header, version, position, true);
  }

  private interface Reading<T> {
    T from(RandomAccessFile file) throws IOException;
  }

  private static <T> Optional<T> reading(Path path, Reading<T> reading) throws IOException {
    try (RandomAccessFile file = openIfThere(path)) {
      return file == null ? Optional.empty() : Optional.of(reading.from(file));
    } catch (RuntimeException e) {
      throw Damage.inFile(path, e);
    }
  }

  /** Unlike a channel, this kind of file is not closed by an interrupt. */
  private static @Nullable RandomAccessFile openIfThere(Path path) throws IOException {
    try {
      return new RandomAccessFile(path.toFile(), "r");
    } catch (FileNotFoundException e) {
      // If it is there, it was made just now or cannot be read, and a second try tells which.
      return Files.notExists(path) ? null : new RandomAccessFile(path.toFile(), "r");
    }
  }
}
