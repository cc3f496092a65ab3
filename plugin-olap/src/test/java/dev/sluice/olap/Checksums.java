package dev.sluice.olap;

import dev.sluice.olap.encoding.Decoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** Repairs frames, so that damage reaches their decoders. */
public final class Checksums {
  private Checksums() {}

  public static void mend(byte[] bytes, int from, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, from, length - Decoder.CHECKSUM_BYTES);
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(from + length - Decoder.CHECKSUM_BYTES, (int) checksum.getValue());
  }

  /** The lengths of frames that lie end to end: one ends wherever a checksum matches. */
  public static List<Integer> frameLengths(byte[] bytes) {
    List<Integer> lengths = new ArrayList<>();
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    CRC32C crc = new CRC32C();
    for (int start = 0, at = 0; at + Decoder.CHECKSUM_BYTES < bytes.length; ) {
      crc.update(bytes[at++]);
      if (words.getInt(at) == (int) crc.getValue()) {
        at += Decoder.CHECKSUM_BYTES;
        lengths.add(at - start);
        start = at;
        crc.reset();
      }
    }
    return lengths;
  }
}
