package dev.sluice.runtime.memory;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes the arrays of one holder, charging each to its account first, so that a statement meets its
 * limit before the heap does. Used by one thread at a time.
 */
public final class Allocator implements AutoCloseable {
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 16;

  /** The account moves in steps of this size, so that small charges take no lock. */
  private static final long STEP = 4096;

  private final MemoryAccount account;
  private long held;

  public Allocator(MemoryAccount account) {
    this.account = account;
  }

  /** An allocator for things whose size the statement's text already bounds. */
  public static Allocator untracked() {
    return new Allocator(bytes -> {});
  }

  /** Counts more bytes as held, or fewer if negative. */
  public void charge(long bytes) {
    account.set((held + bytes + STEP - 1) & -STEP);
    held += bytes;
  }

  public long[] longs(long length) {
    charge(8 * length);
    return new long[checked(length)];
  }

  public int[] ints(long length) {
    charge(4 * length);
    return new int[checked(length)];
  }

  /** The array if it has room for {@code needed} elements, or else a longer copy in its place. */
  public long[] grow(long[] array, long needed) {
    return needed <= array.length ? array : Arrays.copyOf(array, replace(array.length, needed, 8));
  }

  /** Like {@link #grow(long[], long)}. */
  public double[] grow(double[] array, long needed) {
    return needed <= array.length ? array : Arrays.copyOf(array, replace(array.length, needed, 8));
  }

  /** Like {@link #grow(long[], long)}. */
  public int[] grow(int[] array, long needed) {
    return needed <= array.length ? array : Arrays.copyOf(array, replace(array.length, needed, 4));
  }

  /** Like {@link #grow(long[], long)}. */
  public byte[] grow(byte[] array, long needed) {
    return needed <= array.length ? array : Arrays.copyOf(array, replace(array.length, needed, 1));
  }

  /** Like {@link #grow(long[], long)}. The objects themselves are not charged. */
  public <T extends @Nullable Object> T[] grow(T[] array, long needed) {
    return needed <= array.length ? array : Arrays.copyOf(array, replace(array.length, needed, 8));
  }

  /** Gives everything back. */
  @Override
  public void close() {
    held = 0;
    account.close();
  }

  private int replace(int length, long needed, int elementBytes) {
    long roomy = length < 1 << 20 ? 2L * length : length + (length >> 1L);
    int grown = checked(Math.max(needed, Math.min(roomy, MAX_LENGTH)));
    charge((long) (grown - length) * elementBytes);
    return grown;
  }

  private static int checked(long length) {
    if (length > MAX_LENGTH) {
      throw new SluiceException(
          SluiceException.Kind.LIMIT_EXCEEDED,
          "An operator needs an array of more than two billion elements. Group, join or sort fewer rows at once.");
    }
    return (int) length;
  }
}
