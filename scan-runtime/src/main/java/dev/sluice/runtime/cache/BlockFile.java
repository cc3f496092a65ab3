package dev.sluice.runtime.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/**
 * A block on disk: its bytes, then a checksum for each page of them, so that a short read checks
 * little. A checksum covers the block's name and the page's number too. That makes torn, mixed-up
 * and half-written files all read as damaged, so writes need neither a rename nor a sync.
 */
final class BlockFile {
  private static final int PAGE = 16 << 10;

  private BlockFile() {}

  static int size(Block block) {
    return block.length() + Integer.BYTES * pages(block.length());
  }

  static void write(Path path, Block block, byte[] bytes, int offset) throws IOException {
    byte[] name = block.name().getBytes(UTF_8);
    ByteBuffer checksums = ByteBuffer.allocate(size(block) - block.length());
    for (int at = 0; at < block.length(); at += PAGE) {
      checksums.putInt(checksum(name, at, bytes, offset + at, Math.min(PAGE, block.length() - at)));
    }
    try (OutputStream out = new FileOutputStream(path.toFile())) {
      out.write(bytes, offset, block.length());
      out.write(checksums.array());
    }
  }

  /** Copies the block's bytes {@code from..to}, or throws if the file is missing or damaged. */
  static void read(Path path, Block block, int from, int to, byte[] into, int offset)
      throws IOException {
    byte[] name = block.name().getBytes(UTF_8);
    try (FileChannel file = FileChannel.open(path)) {
      ByteBuffer checksums = ByteBuffer.allocate(size(block) - block.length());
      fill(file, checksums, block.length());
      int at = from;
      while (at < to) {
        // Whole pages go straight to the caller, and a page at either edge goes through a copy.
        int start = at - at % PAGE;
        int wholeEnd = to == block.length() ? to : to - to % PAGE;
        boolean whole = start == at && at < wholeEnd;
        int end = whole ? wholeEnd : Math.min(start + PAGE, block.length());
        byte[] bytes = whole ? into : new byte[end - start];
        int base = whole ? offset + at - from : 0;
        fill(file, ByteBuffer.wrap(bytes, base, end - start).slice(), start);
        for (int page = start; page < end; page += PAGE) {
          if (checksums.getInt(page / PAGE * Integer.BYTES)
              != checksum(name, page, bytes, base + page - start, Math.min(PAGE, end - page))) {
            throw new IOException(path + " is damaged");
          }
        }
        if (!whole) {
          System.arraycopy(bytes, at - start, into, offset + at - from, Math.min(to, end) - at);
        }
        at = end;
      }
    }
  }

  private static void fill(FileChannel file, ByteBuffer buffer, long position) throws IOException {
    while (buffer.hasRemaining()) {
      if (file.read(buffer, position + buffer.position()) < 0) {
        throw new EOFException();
      }
    }
  }

  private static int pages(int bytes) {
    return (bytes + PAGE - 1) / PAGE;
  }

  private static int checksum(byte[] name, int position, byte[] bytes, int offset, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(name);
    checksum.update(position / PAGE);
    checksum.update(bytes, offset, length);
    return (int) checksum.getValue();
  }
}
