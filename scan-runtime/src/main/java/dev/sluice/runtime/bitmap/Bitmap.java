package dev.sluice.runtime.bitmap;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.predicate.IntegerSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import org.roaringbitmap.RoaringBitmap;

/**
 * A set of non-negative longs: a 32-bit Roaring bitmap for each distinct upper half, which is also
 * how the portable 64-bit format lays it out. Many threads may read one that none changes.
 */
public final class Bitmap implements IntegerSet {
  private static final long serialVersionUID = 1;

  private final RoaringBitmap small = new RoaringBitmap();
  private final TreeMap<Integer, RoaringBitmap> parts = new TreeMap<>(Map.of(0, small));

  /** Reads the portable format from {@code bytes[from..to)}. */
  public static Bitmap read(byte[] bytes, int from, int to) {
    Bitmap bitmap = new Bitmap();
    ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from).order(ByteOrder.LITTLE_ENDIAN);
    try {
      for (long left = in.getLong(); left > 0; left--) {
        int high = in.getInt();
        if (high < 0) {
          throw new IOException("A member is negative");
        }
        RoaringBitmap part = bitmap.part(high);
        part.deserialize(in);
        in.position(in.position() + part.serializedSizeInBytes());
      }
    } catch (IOException | RuntimeException e) {
      throw new SluiceException(
          SluiceException.Kind.CORRUPT_DATA,
          "A BITMAP value is not in the portable 64-bit Roaring format. Write it again with to_bitmap or bitmap_from_string.",
          e);
    }
    return bitmap;
  }

  public byte[] toBytes() {
    Map<Integer, RoaringBitmap> filled = new TreeMap<>(parts);
    filled.values().removeIf(RoaringBitmap::isEmpty);
    filled.values().forEach(RoaringBitmap::runOptimize);
    int length =
        filled.values().stream()
            .mapToInt(part -> Integer.BYTES + part.serializedSizeInBytes())
            .sum();
    ByteBuffer out = ByteBuffer.allocate(Long.BYTES + length).order(ByteOrder.LITTLE_ENDIAN);
    out.putLong(filled.size());
    filled.forEach((high, part) -> part.serialize(out.putInt(high)));
    return out.array();
  }

  public Bitmap add(long member) {
    if (member < 0) {
      throw SluiceException.userError(
          "A bitmap cannot hold "
              + member
              + ": its members are 0 or more. Filter negative values out first.");
    }
    part((int) (member >>> 32)).add((int) member);
    return this;
  }

  public Bitmap addAll(Bitmap other) {
    other.parts.forEach((high, part) -> part(high).or(part));
    return this;
  }

  public long retainedBytes() {
    return parts.values().stream().mapToLong(part -> 100 + part.getLongSizeInBytes()).sum();
  }

  @Override
  public long size() {
    return parts.values().stream().mapToLong(RoaringBitmap::getLongCardinality).sum();
  }

  @Override
  public boolean contains(long value) {
    int high = (int) (value >>> 32);
    RoaringBitmap part = high == 0 ? small : parts.get(high);
    return part != null && part.contains((int) value);
  }

  @Override
  public long ceiling(long value) {
    long from = Math.max(0, value);
    int high = (int) (from >>> 32);
    long low = high == 0 ? small.nextValue((int) from) : -1;
    if (low >= 0) {
      return low;
    }
    for (Map.Entry<Integer, RoaringBitmap> part : parts.tailMap(high).entrySet()) {
      low = part.getValue().nextValue(part.getKey() == high ? (int) from : 0);
      if (low >= 0) {
        return (long) part.getKey() << 32 | low;
      }
    }
    return -1;
  }

  /** The greatest member, of a bitmap that has one. */
  long last() {
    return parts.entrySet().stream()
        .filter(part -> !part.getValue().isEmpty())
        .mapToLong(part -> join(part.getKey(), part.getValue().last()))
        .max()
        .orElseThrow();
  }

  void forEach(LongConsumer action) {
    parts.forEach((high, part) -> part.forEach((int low) -> action.accept(join(high, low))));
  }

  private static long join(int high, int low) {
    return (long) high << 32 | Integer.toUnsignedLong(low);
  }

  private RoaringBitmap part(int high) {
    return high == 0 ? small : parts.computeIfAbsent(high, absent -> new RoaringBitmap());
  }
}
