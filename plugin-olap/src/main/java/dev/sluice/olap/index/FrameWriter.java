package dev.sluice.olap.index;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * Gathers the fields of a frame: the unit that is read, checked and cached. {@link FrameReader}
 * reads it.
 */
final class FrameWriter {
  private static final int MAX_NUMBER_BYTES = 10;

  private ByteBuffer buffer = ByteBuffer.allocate(256);

  /** Adds a non-negative number, seven bits to a byte and lowest first. */
  void number(long value) {
    ByteBuffer room = room(MAX_NUMBER_BYTES);
    long rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      room.put((byte) (rest | 0x80));
    }
    room.put((byte) rest);
  }

  /** Adds a length and that many bytes. */
  void bytes(byte[] bytes, int from) {
    number(bytes.length - from);
    room(bytes.length - from).put(bytes, from, bytes.length - from);
  }

  /** Adds strictly ascending values as the gaps between them. */
  void gaps(int[] values, int from, int to) {
    int next = 0;
    for (int i = from; i < to; i++) {
      number(values[i] - next);
      next = values[i] + 1;
    }
  }

  /** The buffer, with room for some more bytes. */
  ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer =
          ByteBuffer.allocate(
                  Math.max(2 * buffer.capacity(), Math.addExact(buffer.position(), bytes)))
              .put(buffer.flip());
    }
    return buffer;
  }

  /** Writes the frame with its checksum, starts another, and returns the number of bytes. */
  int flushTo(OutputStream out) throws IOException {
    CRC32C checksum = new CRC32C();
    checksum.update(buffer.array(), 0, buffer.position());
    int length = room(Integer.BYTES).putInt((int) checksum.getValue()).position();
    out.write(buffer.array(), 0, length);
    buffer.clear();
    return length;
  }
}
