package dev.sluice.olap.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.roaringbitmap.RoaringBitmap;

/** Appends values to a growing array, in the forms that {@link Decoder} reads. */
public final class Encoder {
  static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = new byte[64];
  private int size;

  public int size() {
    return size;
  }

  /** The array behind the first {@link #size()} bytes, until the next write. */
  public byte[] array() {
    return bytes;
  }

  public void clear() {
    size = 0;
  }

  public Encoder writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
    return this;
  }

  public Encoder writeBoolean(boolean value) {
    return writeByte(value ? 1 : 0);
  }

  public Encoder writeInt(int value) {
    reserve(Integer.BYTES);
    INT.set(bytes, size, value);
    size += Integer.BYTES;
    return this;
  }

  public Encoder writeLong(long value) {
    reserve(Long.BYTES);
    LONG.set(bytes, size, value);
    size += Long.BYTES;
    return this;
  }

  /** Writes an unsigned number, seven bits a byte. */
  public Encoder writeVarint(long value) {
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      writeByte((int) rest | 0x80);
    }
    return writeByte((int) rest);
  }

  public Encoder writeSigned(long value) {
    return writeVarint((value << 1) ^ (value >> 63));
  }

  /** Writes bytes with no length before them. */
  public Encoder writeRaw(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, size, to - from);
    size += to - from;
    return this;
  }

  public Encoder writeZeros(int count) {
    reserve(count);
    Arrays.fill(bytes, size, size + count, (byte) 0);
    size += count;
    return this;
  }

  public Encoder writeBytes(byte[] source, int from, int to) {
    return writeVarint(to - from).writeRaw(source, from, to);
  }

  public Encoder writeBytes(byte[] source) {
    return writeBytes(source, 0, source.length);
  }

  public Encoder writeString(String text) {
    return writeBytes(text.getBytes(UTF_8));
  }

  /** Writes a set as bytes in the portable Roaring format, which are none if it is empty. */
  public Encoder writeBitmap(RoaringBitmap set) {
    if (set.isEmpty()) {
      return writeVarint(0);
    }
    int length = set.serializedSizeInBytes();
    writeVarint(length).reserve(length);
    set.serialize(ByteBuffer.wrap(bytes, size, length));
    size += length;
    return this;
  }

  public <T> Encoder writeList(Collection<T> items, Consumer<T> writeItem) {
    writeVarint(items.size());
    items.forEach(writeItem);
    return this;
  }

  public <T> Encoder writeOptional(Optional<T> item, Consumer<T> writeItem) {
    writeBoolean(item.isPresent());
    item.ifPresent(writeItem);
    return this;
  }

  /** Ends the frame that began at {@code start} with its checksum. */
  public Encoder seal(int start) {
    return writeInt(checksum(bytes, start, size));
  }

  /** All that was written, as one sealed frame. */
  public byte[] toFrame() {
    seal(0);
    return Arrays.copyOf(bytes, size);
  }

  public void writeTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
  }

  static int checksum(byte[] bytes, int from, int to) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, from, to - from);
    return (int) crc.getValue();
  }

  void reserve(int count) {
    if (count > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), 2 * bytes.length));
    }
  }

  /** Takes in bytes that were put straight into reserved room. */
  void advance(int count) {
    size += count;
  }
}
