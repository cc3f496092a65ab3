package dev.sluice.olap.catalog;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Encoder;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Records in a part of a file that was written out beforehand, so that adding one takes one sync.
 *
 * <p>A disk writes a sector whole or not at all, and every sector here has a checksum, even a blank
 * one. So a record that a power cut tore is sound sectors of which some are not its own, and it
 * ends the log. A sector that is not sound is damage, even in the last record. Each record starts a
 * block, so writing it puts no earlier one at risk.
 */
final class CommitLog {
  static final int BLOCK_BYTES = 4096;
  static final int SECTOR_BYTES = 512;

  private static final int PIECE_BYTES =
      SECTOR_BYTES - Long.BYTES - 2 * Integer.BYTES - Decoder.CHECKSUM_BYTES;

  /**
   * A sector, which holds a piece of a record. A blank one is all zeros but for its checksum.
   *
   * @param mark random, and shared by the sectors of one attempt to write a record
   * @param offset where in the record the piece belongs
   * @param length that of the whole record
   */
  private record Sector(long mark, int offset, int length, Decoder piece) {
    static Sector read(RandomAccessFile file, long position) throws IOException {
      file.seek(position);
      Decoder in = readFrame(file, SECTOR_BYTES);
      return new Sector(in.readLong(), in.readInt(), in.readInt(), in);
    }

    boolean startsRecord() {
      return offset == 0 && length > 0;
    }
  }

  private CommitLog() {}

  /** The whole blocks that a record takes, in bytes. */
  static long room(int length) {
    return toBlocks((length + PIECE_BYTES - 1L) / PIECE_BYTES * SECTOR_BYTES);
  }

  /** Rounds some bytes up to whole blocks. */
  static long toBlocks(long bytes) {
    return (bytes + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
  }

  /** Appends an empty log. */
  static void writeBlank(Encoder out, int blocks) {
    byte[] blank = new Encoder().writeZeros(SECTOR_BYTES - Decoder.CHECKSUM_BYTES).toFrame();
    for (int left = blocks * (BLOCK_BYTES / SECTOR_BYTES); left > 0; left--) {
      out.writeRaw(blank, 0, SECTOR_BYTES);
    }
  }

  /** Writes a record at the start of a block. The caller syncs the file. */
  static void write(RandomAccessFile file, long position, Encoder record) throws IOException {
    long mark = ThreadLocalRandom.current().nextLong();
    Encoder out = new Encoder();
    for (int offset = 0; offset < record.size(); offset += PIECE_BYTES) {
      int start = out.size();
      int end = Math.min(record.size(), offset + PIECE_BYTES);
      out.writeLong(mark)
          .writeInt(offset)
          .writeInt(record.size())
          .writeRaw(record.array(), offset, end)
          .writeZeros(offset + PIECE_BYTES - end)
          .seal(start);
    }
    file.seek(position);
    file.write(out.array(), 0, out.size());
  }

  /** The record at a position of a log that stops at {@code end}, unless there is no whole one. */
  static Optional<Decoder> read(RandomAccessFile file, long position, long end) throws IOException {
    Sector first = position < end ? Sector.read(file, position) : null;
    if (first == null || !first.startsRecord()) {
      return Optional.empty();
    }
    Decoder.check(room(first.length()) <= end - position, "a commit is longer than the log");
    Encoder record = new Encoder();
    for (long at = position; record.size() < first.length(); at += SECTOR_BYTES) {
      Sector sector = at == position ? first : Sector.read(file, at);
      if (sector.mark() != first.mark() || sector.offset() != record.size()) {
        return Optional.empty();
      }
      int start = sector.piece().skip(PIECE_BYTES);
      record.writeRaw(sector.piece().array(), start, start + PIECE_BYTES);
    }
    return Optional.of(new Decoder(record.writeZeros(Decoder.PADDING).array(), 0, first.length()));
  }

  /** Fails if a record follows the block at which the log seemed to end: one has been lost. */
  static void checkEndsAt(RandomAccessFile file, long position, long end) throws IOException {
    for (long at = position + BLOCK_BYTES; at < end; at += BLOCK_BYTES) {
      Decoder.check(!Sector.read(file, at).startsRecord(), "a commit is missing from its log");
    }
  }

  /** Reads and checks the frame that a file has next. */
  static Decoder readFrame(RandomAccessFile file, int length) throws IOException {
    byte[] padded = new byte[length + Decoder.PADDING];
    try {
      file.readFully(padded, 0, length);
    } catch (EOFException e) {
      throw new IllegalArgumentException("it is cut short", e);
    }
    return Decoder.ofFrame(padded, length);
  }
}
