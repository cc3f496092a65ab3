package dev.sluice.olap.schema;

import dev.sluice.olap.column.StoredForm;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;

/**
 * The bucket of a row: the zlib CRC-32 of its distribution columns' bytes, modulo the number of
 * buckets. Writing and pruning both ask here. docs/olap-format.md gives each type's bytes.
 */
public final class BucketHash {
  /**
   * Entry {@code 256 * n + b} is the CRC step for byte {@code b} followed by {@code n} zeros. The
   * JDK's CRC32 costs a call per value and keeps one state, which is slow for a column of integers.
   */
  private static final int[] TABLE = table();

  private static final int NULL_BYTES = 4;

  private BucketHash() {}

  /** The bucket of each of {@code count} rows, given the distribution columns in stored form. */
  public static int[] buckets(TableSchema schema, List<Vector> columns, int count) {
    int[] states = new int[count];
    int buckets = schema.buckets();
    if (buckets == 1) {
      return states;
    }
    Arrays.fill(states, -1);
    for (int i = 0; i < columns.size(); i++) {
      Type type = schema.column(schema.distribution().get(i)).type();
      Vector values = columns.get(i).flatten();
      if (values instanceof LongVector longs) {
        addLongs(states, type, longs);
      } else {
        addBytes(states, StoredForm.isWide(type), (BytesVector) values);
      }
    }
    for (int row = 0; row < count; row++) {
      states[row] = Integer.remainderUnsigned(~states[row], buckets);
    }
    return states;
  }

  private static void addLongs(int[] states, Type type, LongVector values) {
    int width = width(type);
    for (int row = 0; row < states.length; row++) {
      states[row] =
          values.isNull(row)
              ? add(states[row], 0, NULL_BYTES)
              : add(states[row], bits(type, values.values()[row]), width);
    }
  }

  private static void addBytes(int[] states, boolean wideDecimals, BytesVector values) {
    ByteBuffer bytes =
        ByteBuffer.wrap(values.data())
            .order(wideDecimals ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    for (int row = 0; row < states.length; row++) {
      int state = states[row];
      int at = values.starts()[row];
      if (values.isNull(row)) {
        state = add(state, 0, NULL_BYTES);
      } else if (wideDecimals) {
        state = add(state, bytes.getLong(at + Long.BYTES), Long.BYTES);
        state = add(state, bytes.getLong(at) ^ Long.MIN_VALUE, Long.BYTES);
      } else {
        for (; at <= values.ends()[row] - Integer.BYTES; at += Integer.BYTES) {
          state = addInt(state, bytes.getInt(at));
        }
        for (; at < values.ends()[row]; at++) {
          state = addByte(state, bytes.get(at));
        }
      }
      states[row] = state;
    }
  }

  private static int width(Type type) {
    return switch (type.kind()) {
      case BOOLEAN, TINYINT -> 1;
      case SMALLINT -> 2;
      case INT, DATE, FLOAT -> 4;
      case DECIMAL -> type.precision() <= 9 ? 4 : 8;
      default -> 8;
    };
  }

  private static long bits(Type type, long stored) {
    return switch (type.kind()) {
      case DATE -> dateBits(LocalDate.ofEpochDay(stored));
      case TIMESTAMP, INSTANT ->
          timestampBits((LocalDateTime) Values.fromLong(Type.TIMESTAMP, stored));
      case DOUBLE -> StoredForm.flipNegative(stored);
      case FLOAT ->
          Float.floatToIntBits((float) Double.longBitsToDouble(StoredForm.flipNegative(stored)));
      default -> stored;
    };
  }

  private static long dateBits(LocalDate date) {
    return ((long) date.getYear() << 9) | ((long) date.getMonthValue() << 5) | date.getDayOfMonth();
  }

  private static long timestampBits(LocalDateTime time) {
    return (dateBits(time.toLocalDate()) << 37)
        | ((long) time.getHour() << 32)
        | ((long) time.getMinute() << 26)
        | ((long) time.getSecond() << 20)
        | (time.getNano() / 1000);
  }

  /** Adds the low {@code width} bytes of a value, least significant first. */
  private static int add(int state, long value, int width) {
    return switch (width) {
      case 1 -> addByte(state, (int) value);
      case 2 -> addByte(addByte(state, (int) value), (int) (value >>> 8));
      case 4 -> addInt(state, (int) value);
      default -> addInt(addInt(state, (int) value), (int) (value >>> 32));
    };
  }

  private static int addByte(int state, int value) {
    return TABLE[(state ^ value) & 0xFF] ^ (state >>> 8);
  }

  private static int addInt(int state, int value) {
    int mixed = state ^ value;
    return TABLE[768 + (mixed & 0xFF)]
        ^ TABLE[512 + ((mixed >>> 8) & 0xFF)]
        ^ TABLE[256 + ((mixed >>> 16) & 0xFF)]
        ^ TABLE[mixed >>> 24];
  }

  private static int[] table() {
    int[] table = new int[1024];
    for (int entry = 0; entry < table.length; entry++) {
      int step = entry < 256 ? entry : table[entry - 256];
      for (int bit = 0; bit < 8; bit++) {
        step = (step >>> 1) ^ (-(step & 1) & 0xEDB88320);
      }
      table[entry] = step;
    }
    return table;
  }
}
