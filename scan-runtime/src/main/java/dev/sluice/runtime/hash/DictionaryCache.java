package dev.sluice.runtime.hash;

import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Vector;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one lane has worked out for each entry of a column's latest dictionary. The work starts only
 * once the dictionary has served enough rows to repay it.
 */
public final class DictionaryCache<T> {
  private final Function<Vector, T> compute;
  private @Nullable Vector dictionary;
  private @Nullable T computed;
  private long rowsSeen;

  public DictionaryCache(Function<Vector, T> compute) {
    this.compute = compute;
  }

  /** The result for these rows' dictionary, or null if it is cheaper to work row by row. */
  @SuppressWarnings("ReferenceEquality") // A dictionary is known by its identity.
  public @Nullable T get(DictionaryVector rows) {
    if (rows.dictionary() != dictionary) {
      dictionary = rows.dictionary();
      computed = null;
      rowsSeen = 0;
    }
    rowsSeen += rows.size();
    if (computed == null && 2 * rowsSeen >= rows.dictionary().size()) {
      computed = compute.apply(rows.dictionary());
    }
    return computed;
  }

  /** Forgets the result, because what it was worked out from has changed. */
  public void clear() {
    dictionary = null;
  }
}
