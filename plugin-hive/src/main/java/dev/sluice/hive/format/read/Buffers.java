package dev.sluice.hive.format.read;

import dev.sluice.spi.context.MemoryAccount;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Grows one scanner's arrays, and charges them to the statement's memory before they are made. */
public final class Buffers implements AutoCloseable {
  /** Readers of byte arrays may load whole words this far past the bytes that they need. */
  public static final int PADDING = 16;

  /** The account moves in steps, so that a tiny file never touches it. */
  private static final long STEP = 128 << 10;

  private final Supplier<MemoryAccount> accounts;
  private @Nullable MemoryAccount account;
  private long held;
  private long charged;

  public Buffers(Supplier<MemoryAccount> accounts) {
    this.accounts = accounts;
  }

  /** Buffers for small work outside any statement's account. */
  public static Buffers uncharged() {
    return new Buffers(() -> bytes -> {});
  }

  /** Buffers that are charged to these, and can be closed sooner. */
  public Buffers part() {
    long[] share = {0};
    return new Buffers(
        () ->
            bytes -> {
              charge(bytes - share[0]);
              share[0] = bytes;
            });
  }

  /** Adds to the bytes held, or gives some back. */
  public void charge(long bytes) {
    held += bytes;
    if (Math.abs(held - charged) >= STEP) {
      if (account == null) {
        account = accounts.get();
      }
      account.set(held);
      charged = held;
    }
  }

  /** An array of at least {@code size} bytes and the padding, which starts as {@code old} does. */
  public byte[] grow(byte[] old, int size) {
    int needed = Math.addExact(size, PADDING);
    return needed <= old.length ? old : Arrays.copyOf(old, reserve(old.length, needed, 1));
  }

  /** An array of at least {@code size} elements, which starts as {@code old} does. */
  public int[] grow(int[] old, int size) {
    return size <= old.length ? old : Arrays.copyOf(old, reserve(old.length, size, 4));
  }

  /** An array of at least {@code size} elements, which starts as {@code old} does. */
  public long[] grow(long[] old, int size) {
    return size <= old.length ? old : Arrays.copyOf(old, reserve(old.length, size, 8));
  }

  /** An array of at least {@code size} elements, which starts as {@code old} does. */
  public double[] grow(double[] old, int size) {
    return size <= old.length ? old : Arrays.copyOf(old, reserve(old.length, size, 8));
  }

  /** An array of at least {@code size} elements, which starts as {@code old} does. */
  public boolean[] grow(boolean[] old, int size) {
    return size <= old.length ? old : Arrays.copyOf(old, reserve(old.length, size, 1));
  }

  @Override
  public void close() {
    if (account != null) {
      account.close();
    }
  }

  private int reserve(int length, int needed, int width) {
    int capacity = Math.max(needed, length + (length >> 2));
    charge((long) width * (capacity - length));
    return capacity;
  }
}
