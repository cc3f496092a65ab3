package dev.sluice.runtime.bitmap;

import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.predicate.IntegerSet;

/** A set with a bit for every integer in its range, which makes a test of membership one read. */
public final class FlatBitmap implements IntegerSet {
  private static final long serialVersionUID = 1;

  /** Spreading a set out may take this many bytes a member, and this many in all. */
  private static final long BYTES_PER_MEMBER = 256;

  private static final long MAX_BYTES = 16 << 20;

  private final Bitmap members;
  private final long size;
  private final long origin;
  private final long[] words;

  private FlatBitmap(Bitmap members, long origin, int wordCount) {
    this.members = members;
    this.size = members.size();
    this.origin = origin;
    long[] bits = new long[wordCount];
    members.forEach(member -> bits[(int) ((member - origin) >>> 6)] |= 1L << (member - origin));
    this.words = bits;
  }

  /** The same set in this form, or the bitmap itself if that would take too much room or time. */
  public static IntegerSet ifSmall(Bitmap bitmap, MemoryAccount memory) {
    long origin = bitmap.ceiling(0);
    long size = bitmap.size();
    long bytes = size == 0 ? 0 : ((bitmap.last() - origin) / Long.SIZE + 1) * Long.BYTES;
    if (size == 0 || size > MAX_BYTES || bytes > Math.min(MAX_BYTES, BYTES_PER_MEMBER * size)) {
      return bitmap;
    }
    memory.set(bytes);
    return new FlatBitmap(bitmap, origin, (int) (bytes / Long.BYTES));
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public boolean contains(long value) {
    long word = (value - origin) >>> 6;
    return word < words.length && (words[(int) word] & (1L << (value - origin))) != 0;
  }

  @Override
  public long ceiling(long value) {
    long offset = Math.max(value, origin) - origin;
    long first = offset >>> 6;
    // A near member is found sooner here, and a far one in the compressed form.
    for (long word = first; word < Math.min(words.length, first + Long.SIZE); word++) {
      long bits = words[(int) word] & (word == first ? -1L << offset : -1L);
      if (bits != 0) {
        return origin + word * Long.SIZE + Long.numberOfTrailingZeros(bits);
      }
    }
    return members.ceiling(value);
  }
}
