package dev.sluice.spi.data;

import dev.sluice.spi.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows that point into a flat dictionary. NULL is an entry like any other, and entries may repeat
 * or go unused.
 *
 * <p>A dictionary never changes and is known by its identity. Hand out the same object for as long
 * as it applies, and the host will filter and group once per entry instead of once per row.
 *
 * @since 14.0
 */
public record DictionaryVector(Vector dictionary, int size, int[] ids) implements Vector {
  public DictionaryVector {
    if (dictionary instanceof DictionaryVector || dictionary instanceof ConstantVector) {
      throw new IllegalArgumentException("A dictionary must be a flat vector");
    }
    Nulls.checkCovers(size, ids.length, null);
  }

  @Override
  public Type type() {
    return dictionary.type();
  }

  @Override
  public boolean isNull(int row) {
    return dictionary.isNull(ids[row]);
  }

  @Override
  public @Nullable Object get(int row) {
    return dictionary.get(ids[row]);
  }

  @Override
  public DictionaryVector gather(int[] rows, int count) {
    return new DictionaryVector(dictionary, count, Ints.gather(ids, rows, count));
  }

  @Override
  public Vector flatten() {
    return dictionary.gather(ids, size);
  }

  /** Shares the dictionary, unless it has more entries than these rows could use. */
  @Override
  public Vector copy() {
    return dictionary.size() > size
        ? flatten().copy()
        : new DictionaryVector(dictionary, size, Arrays.copyOf(ids, size));
  }

  @Override
  public long retainedBytes() {
    return dictionary.retainedBytes() + 4L * ids.length;
  }
}
