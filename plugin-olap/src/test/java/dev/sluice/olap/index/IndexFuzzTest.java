package dev.sluice.olap.index;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

class IndexFuzzTest {
  static void mendChecksum(byte[] bytes, int from, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, from, length - Integer.BYTES);
    ByteBuffer.wrap(bytes).putInt(from + length - Integer.BYTES, (int) checksum.getValue());
  }
}
