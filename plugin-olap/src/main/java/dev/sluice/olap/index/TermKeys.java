package dev.sluice.olap.index;

import dev.sluice.olap.column.StoredForm;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Terms: stored values as bytes whose unsigned order is the values' order. */
final class TermKeys {
  private TermKeys() {}

  static byte[] of(Type type, Object value) {
    Vector stored = StoredForm.storeKeys(type, List.of(value));
    return stored instanceof BytesVector bytes
        ? Arrays.copyOfRange(bytes.data(), bytes.starts()[0], bytes.ends()[0])
        : ByteBuffer.allocate(Long.BYTES)
            .putLong(ordered(((LongVector) stored).values()[0]))
            .array();
  }

  /** The term of a stored long, to be written big-endian. The function is its own inverse. */
  static long ordered(long value) {
    return value ^ Long.MIN_VALUE;
  }
}
