package dev.sluice.olap.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.roaringbitmap.RoaringBitmap;

/**
 * Reads what an {@link Encoder} wrote. Malformed bytes throw an unchecked exception, which the
 * caller that knows their source passes to {@link Damage}. No length is trusted beyond the bytes
 * that are left.
 */
public final class Decoder {
  /** The bytes that a frame's checksum takes. */
  public static final int CHECKSUM_BYTES = Integer.BYTES;

  /** Packed runs are read in whole words, so an array needs this much room after its frame. */
  public static final int PADDING = Long.BYTES;

  private final byte[] bytes;
  private final int limit;
  private int position;

  /** Reads {@code bytes[from..to)}, which have no checksum. */
  public Decoder(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.position = from;
    this.limit = to;
  }

  /** Checks the frame in the first {@code length} bytes of a padded array, and reads it. */
  public static Decoder ofFrame(byte[] padded, int length) {
    int end = length - CHECKSUM_BYTES;
    check(end >= 0, "it is cut short");
    check(
        Encoder.checksum(padded, 0, end) == (int) Encoder.INT.get(padded, end),
        "a checksum does not match");
    return new Decoder(padded, 0, end);
  }

  /** Checks a frame that fills an array, and reads it. */
  public static Decoder ofFrame(byte[] frame) {
    return ofFrame(Arrays.copyOf(frame, frame.length + PADDING), frame.length);
  }

  /** Rejects the bytes unless they have some property. */
  public static void check(boolean wellFormed, String otherwise) {
    if (!wellFormed) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  public byte[] array() {
    return bytes;
  }

  /** The number of bytes that are left. */
  public int remaining() {
    return limit - position;
  }

  /** Passes over some bytes, and returns where in {@link #array()} they start. */
  public int skip(long count) {
    check(count >= 0 && count <= limit - position, "it is cut short");
    int start = position;
    position += (int) count;
    return start;
  }

  public int readByte() {
    return bytes[skip(1)] & 0xFF;
  }

  public boolean readBoolean() {
    return readByte() != 0;
  }

  public int readInt() {
    return (int) Encoder.INT.get(bytes, skip(Integer.BYTES));
  }

  public long readLong() {
    return (long) Encoder.LONG.get(bytes, skip(Long.BYTES));
  }

  public long readVarint() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (next & 0x7FL) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new IllegalArgumentException("a number is too long");
  }

  public long readSigned() {
    long zigzag = readVarint();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /** Reads a varint from 0 to {@code max}. */
  public int readUpTo(int max) {
    long value = readVarint();
    check(value >= 0 && value <= max, "a number is out of range");
    return (int) value;
  }

  /** Reads the number of some items that follow, each of at least a byte. */
  public int readLength() {
    return readUpTo(limit - position);
  }

  public byte[] readBytes() {
    int start = skip(readLength());
    return Arrays.copyOfRange(bytes, start, position);
  }

  public String readString() {
    return new String(readBytes(), UTF_8);
  }

  public RoaringBitmap readBitmap() {
    int length = readLength();
    RoaringBitmap set = new RoaringBitmap();
    if (length > 0) {
      try {
        set.deserialize(ByteBuffer.wrap(bytes, skip(length), length));
      } catch (IOException e) {
        throw new IllegalArgumentException("a bitmap is not valid", e);
      }
      check(set.validate(), "a bitmap is not valid");
    }
    return set;
  }

  /** Reads a list of pairs, of which a later one replaces an earlier one with its key. */
  public <K, V> Map<K, V> readMap(Supplier<K> readKey, Supplier<V> readValue) {
    Map<K, V> pairs = new HashMap<>();
    for (int left = readLength(); left > 0; left--) {
      pairs.put(readKey.get(), readValue.get());
    }
    return pairs;
  }

  public <T> List<T> readList(Supplier<T> readItem) {
    List<T> items = new ArrayList<>();
    for (int left = readLength(); left > 0; left--) {
      items.add(readItem.get());
    }
    return items;
  }

  public <T> Optional<T> readOptional(Supplier<T> readItem) {
    return readBoolean() ? Optional.of(readItem.get()) : Optional.empty();
  }
}
